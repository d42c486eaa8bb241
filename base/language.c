#include "base/language.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

const Language *language_for(const char *tag)
{
    size_t length = tag ? strcspn(tag, "-_") : 0;
    for (const Language *language = LANGUAGES; length && language->code; language++)
        if (strlen(language->code) == length && g_ascii_strncasecmp(language->code, tag, length) == 0)
            return language;
    return ENGLISH;
}

static int compare_id(const void *id, const void *entry)
{
    return strcmp(id, ((const CatalogueEntry *)entry)->id);
}

const char *language_sentence(const Language *language, const char *id, uint64_t count)
{
    const CatalogueEntry *entry =
        bsearch(id, language->entries, (size_t)language->entry_count, sizeof *entry, compare_id);
    if (!entry)
        return language == ENGLISH ? id : language_sentence(ENGLISH, id, count);
    const char *plural = entry->forms[language->plural_form(count)];
    return plural ? plural : entry->forms[0];
}

const char *translated(const Language *language, const char *english)
{
    return language_sentence(language, english, 1);
}
