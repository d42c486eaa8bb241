/* Reads JSON objects by a table of their fields, refusing by name what does not fit. */
#pragma once

#include "base/fault.h"
#include "base/json.h"

typedef struct Field Field;

/* Stores `value`, which is not null, in the field's target; or refuses with an unnamed fail_field. */
typedef bool FieldReader(const Field *field, const cJSON *value, Fault *fault);

/* A field that is absent or null leaves its target as it was. A table ends with {0}. */
struct Field {
    const char *name;
    FieldReader *read; /* null: allowed, and ignored */
    void *target;
    bool required;
    int min, max;
    const char *const *words;
};

bool fields_read(const cJSON *object, const Field *fields, Fault *fault);

/* The same, but skips fields that are not in the table: for files that a later Tablas may have written. */
bool fields_read_known(const cJSON *object, const Field *fields, Fault *fault);

/* Reads the items of an array of `field->min` to `field->max`, each with `read_item`. */
typedef bool ItemReader(void *target, int index, const cJSON *item, Fault *fault);
bool items_read(const Field *field, const cJSON *array, ItemReader *read_item, Fault *fault);

/* Adds `word` to a list such as "a, b, c" for a message. */
void list_word(GString *list, const char *word);

FieldReader read_int;    /* int, from min to max */
FieldReader read_byte;   /* uint8_t, from min to max */
FieldReader read_bool;   /* bool */
FieldReader read_word;   /* int or enum: the place among `words` */
FieldReader read_string; /* const char *, pointing into the JSON */
FieldReader read_json;   /* const cJSON *, to be read later */
FieldReader read_id;     /* char[ID_SIZE] */

FieldReader read_language; /* const Language *, from a tag */
FieldReader read_digest;   /* Digest */
FieldReader read_time;     /* Millis */
FieldReader read_line;     /* char[4 * max + 1]: a person's text, trimmed */
FieldReader read_lines;    /* the same, with line breaks allowed */
