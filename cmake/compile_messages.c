/* A build step: `compile_messages OUT TEMPLATE.pot... LANGUAGE.po...` makes tables from gettext catalogues.
 * An entry's id is its context, or else its English text. If OUT ends in .c it gets every language; if not,
 * it is a JavaScript module of the last. */
#include <gettext-po.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char *code;
    const char *plural; /* an expression of n, which is both C and JavaScript */
    GTree *entries;     /* from id to po_message_t */
} Catalogue;

static void refuse(int severity, po_message_t message, const char *path, size_t line, size_t column,
                   int multiline, const char *text)
{
    (void)message, (void)column, (void)multiline;
    if (severity == PO_SEVERITY_WARNING)
        return;
    fprintf(stderr, "%s:%zu: error: %s\n", path ? path : "", line, text);
    exit(EXIT_FAILURE);
}

static void refuse_pair(int severity, po_message_t message, const char *path, size_t line, size_t column,
                        int multiline, const char *text, po_message_t other, const char *other_path,
                        size_t other_line, size_t other_column, int other_multiline, const char *other_text)
{
    (void)other, (void)other_path, (void)other_line, (void)other_column, (void)other_multiline;
    (void)other_text;
    refuse(severity, message, path, line, column, multiline, text);
}

static void require(bool holds, const char *path, const char *complaint)
{
    if (!holds)
        refuse(PO_SEVERITY_ERROR, NULL, path, 0, 0, 0, complaint);
}

static po_file_t read_file(const char *path)
{
    po_file_t file = po_file_read(path, &(struct po_xerror_handler){refuse, refuse_pair});
    require(file, path, "cannot be read");
    return file;
}

static const char *id_of(po_message_t entry)
{
    return po_message_msgctxt(entry) ? po_message_msgctxt(entry) : po_message_msgid(entry);
}

static void add_template(Catalogue *english, const char *path)
{
    po_message_iterator_t entries = po_message_iterator(read_file(path), NULL);
    for (po_message_t entry; (entry = po_next_message(entries));) {
        require(!g_tree_lookup(english->entries, id_of(entry)), path,
                g_strconcat(id_of(entry), " is taken", NULL));
        if (*po_message_msgid(entry))
            g_tree_insert(english->entries, (char *)id_of(entry), entry);
    }
}

/* It leaves out what is untranslated, fuzzy, or was translated from other English. */
static Catalogue read_translation(const Catalogue *english, const char *path)
{
    po_file_t file = read_file(path);
    const char *header = po_file_domain_header(file, NULL),
               *plural = header ? strstr(header, " plural=") : NULL;
    require(plural, path, "its header needs Plural-Forms");
    plural += strlen(" plural=");
    Catalogue catalogue = {g_path_get_basename(path),
                           g_strndup(plural, strspn(plural, " n0123456789()?:!=<>&|%")),
                           g_tree_new((GCompareFunc)strcmp)};
    catalogue.code[strcspn(catalogue.code, ".")] = '\0';
    po_message_iterator_t entries = po_message_iterator(file, NULL);
    for (po_message_t entry; (entry = po_next_message(entries));) {
        po_message_t original = g_tree_lookup(english->entries, id_of(entry));
        if (original && strcmp(po_message_msgid(original), po_message_msgid(entry)) == 0 &&
            *po_message_msgstr(entry) && !po_message_is_fuzzy(entry) && !po_message_is_obsolete(entry))
            g_tree_insert(catalogue.entries, (char *)id_of(entry), entry);
    }
    return catalogue;
}

/* Null past the last. */
static const char *form_of(po_message_t entry, int index)
{
    if (!*po_message_msgstr(entry)) /* a template */
        return index == 0 ? po_message_msgid(entry) : index == 1 ? po_message_msgid_plural(entry) : NULL;
    return index == 0 ? po_message_msgstr(entry) : po_message_msgstr_plural(entry, index);
}

static void write_string(FILE *out, const char *text, const char *after)
{
    fputc('"', out);
    for (; *text; text++)
        if (*text == '\n')
            fputs("\\n", out);
        else
            fprintf(out, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    fprintf(out, "\"%s", after);
}

static void write_entries(FILE *out, const Catalogue *catalogue, bool as_c)
{
    for (GTreeNode *node = g_tree_node_first(catalogue->entries); node; node = g_tree_node_next(node)) {
        fputs(as_c ? "{" : "", out);
        write_string(out, g_tree_node_key(node), as_c ? ",{" : ":[");
        for (int i = 0; form_of(g_tree_node_value(node), i); i++)
            write_string(out, form_of(g_tree_node_value(node), i), ",");
        fputs(as_c ? "}},\n" : "],\n", out);
    }
}

static void write_c(FILE *out, const Catalogue *catalogues, int count)
{
    fputs("#include \"base/language.h\"\n", out);
    for (int i = 0; i < count; i++) {
        fprintf(out, "static int plural_%d(uint64_t n) { (void)n; return %s; }\n", i, catalogues[i].plural);
        fprintf(out, "static const CatalogueEntry ENTRIES_%d[] = {\n", i);
        write_entries(out, &catalogues[i], true);
        fputs("{0}};\n", out);
    }
    fputs("const Language LANGUAGES[] = {\n", out);
    for (int i = 0; i < count; i++)
        fprintf(out, "{\"%s\", ENTRIES_%d, %d, plural_%d},\n", catalogues[i].code, i,
                g_tree_nnodes(catalogues[i].entries), i);
    fputs("{0}};\n", out);
}

/* A browser loads one module, so English fills its gaps. */
static void write_module(FILE *out, const Catalogue *english, const Catalogue *catalogue)
{
    for (GTreeNode *node = g_tree_node_first(english->entries); node; node = g_tree_node_next(node))
        if (!g_tree_lookup(catalogue->entries, g_tree_node_key(node)))
            g_tree_insert(catalogue->entries, g_tree_node_key(node), g_tree_node_value(node));
    fprintf(out, "export const pluralForm = (n) => Number(%s);\nexport const entries = {\n",
            catalogue->plural);
    write_entries(out, catalogue, false);
    fputs("};\n", out);
}

int main(int argc, char **argv)
{
    require(argc > 2, argv[0], "too few arguments");
    Catalogue *catalogues = g_new(Catalogue, argc);
    catalogues[0] = (Catalogue){"en", "n != 1", g_tree_new((GCompareFunc)strcmp)};
    int count = 1;
    for (int i = 2; i < argc; i++)
        if (g_str_has_suffix(argv[i], ".pot"))
            add_template(catalogues, argv[i]);
        else
            catalogues[count++] = read_translation(catalogues, argv[i]);
    FILE *out = fopen(argv[1], "w");
    require(out, argv[1], "cannot be written");
    if (g_str_has_suffix(argv[1], ".c"))
        write_c(out, catalogues, count);
    else
        write_module(out, catalogues, &catalogues[count - 1]);
    g_free(catalogues);
    return fclose(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
