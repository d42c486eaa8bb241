/* A build step: `compile_messages OUT CATALOGUE...` turns gettext catalogues into one table from each entry's
 * context, which is its id, to its text. OUT is C if its name ends in .c, and otherwise JSON. */
#include <cjson/cJSON.h>
#include <gettext-po.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void add_catalogue(cJSON *table, const char *path)
{
    po_file_t file = po_file_read(path, &(struct po_xerror_handler){refuse, refuse_pair});
    if (!file)
        refuse(PO_SEVERITY_ERROR, NULL, path, 0, 0, 0, "cannot be read");
    po_message_iterator_t entries = po_message_iterator(file, NULL);
    for (po_message_t entry; (entry = po_next_message(entries));) {
        const char *id = po_message_msgctxt(entry);
        const char *forms[] = {po_message_msgid(entry), po_message_msgid_plural(entry)};
        if (!*forms[0])
            continue; /* the header */
        if (!id || cJSON_GetObjectItemCaseSensitive(table, id)) {
            fprintf(stderr, "%s: error: \"%s\" needs a msgctxt of its own\n", path, forms[0]);
            exit(EXIT_FAILURE);
        }
        cJSON_AddItemToObject(table, id,
                              forms[1] ? cJSON_CreateStringArray(forms, 2) : cJSON_CreateString(forms[0]));
    }
    po_message_iterator_free(entries);
    po_file_free(file);
}

/* JSON's strings are C's too. */
static void write_json(FILE *out, const cJSON *json, const char *end)
{
    char *text = cJSON_PrintUnformatted(json);
    fprintf(out, "%s%s", text, end);
    cJSON_free(text);
}

static void write_c(FILE *out, const cJSON *table)
{
    fputs("#include \"base/message.h\"\nconst CatalogueEntry CATALOGUE[] = {\n", out);
    for (const cJSON *entry = table->child; entry; entry = entry->next) {
        fprintf(out, "    {\"%s\", ", entry->string);
        write_json(out, entry->child ? entry->child : entry, entry->child ? ", " : "},\n");
        if (entry->child)
            write_json(out, entry->child->next, "},\n");
    }
    fputs("    {0},\n};\n", out);
}

int main(int argc, char **argv)
{
    cJSON *table = cJSON_CreateObject();
    for (int i = 2; i < argc; i++)
        add_catalogue(table, argv[i]);
    FILE *out = argc > 2 ? fopen(argv[1], "w") : NULL;
    if (out && strcmp(argv[1] + strlen(argv[1]) - 2, ".c") == 0)
        write_c(out, table);
    else if (out)
        write_json(out, table, "\n");
    cJSON_Delete(table);
    return out && fclose(out) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
