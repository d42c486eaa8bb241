/* The languages that Tablas speaks: English, and one for each catalogue messages/CODE.po. */
#pragma once

#include <stdint.h>

enum { MAX_PLURAL_FORMS = 6 };

typedef struct {
    const char *id;
    const char *forms[MAX_PLURAL_FORMS]; /* only the first, unless it depends on a count */
} CatalogueEntry;

typedef struct {
    const char *code;
    const CatalogueEntry *entries; /* sorted by id. One that lacks a translation is left out */
    int entry_count;
    int (*plural_form)(uint64_t count);
} Language;

/* The build makes this. It ends with {0}. */
extern const Language LANGUAGES[];

#define ENGLISH (&LANGUAGES[0])

/* A tag such as nl-BE counts as its language, and an unknown one, or null, as English. */
const Language *language_for(const char *tag);

/* The text of an entry, in English if the language lacks it, or else `id` itself. */
const char *language_sentence(const Language *language, const char *id, uint64_t count);

/* For the names and descriptions in tables of data, which are written in English and are their own ids. */
const char *translated(const Language *language, const char *english);
