/* Building JSON with few allocations. */
#pragma once

#include "base/digest.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/timestamp.h"

#include <cjson/cJSON.h>

cJSON *json_object(void);
cJSON *json_array(void);
cJSON *json_null(void);
cJSON *json_bool(bool value);
cJSON *json_int(int64_t value);
cJSON *json_real(double value);
cJSON *json_int_or_null(int value); /* null for NONE */
cJSON *json_text(const char *text); /* a copy; null for no text or "" */
cJSON *json_word(const char *word); /* not copied, so it must outlive the JSON; null for none */
cJSON *json_time(Millis at);        /* null for NEVER */
cJSON *json_digest(const Digest *digest);

cJSON *json_words(const char *const *words);

/* Both take over `value` and return it. `name` is not copied. */
cJSON *json_put(cJSON *object, const char *name, cJSON *value);
cJSON *json_push(cJSON *array, cJSON *value);

/* Moves the members of `others` to `object`, and frees it. */
void json_put_members(cJSON *object, cJSON *others);

/* Appends `json` without white space, and frees it. */
void json_write(cJSON *json, GString *out);
void json_write_line(cJSON *json, GString *out);

/* The same as a string, for g_free. */
char *json_to_text(cJSON *json);
