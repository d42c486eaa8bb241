/* Building JSON with few allocations, and the one strict way in for JSON from outside. */
#pragma once

#include "base/buffer.h"
#include "base/digest.h"
#include "base/fault.h"
#include "base/text.h"

#include <cjson/cJSON.h>

enum { JSON_MAX_DEPTH = 16 };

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

/* Appends `json` without white space, and frees it. */
void json_write(cJSON *json, Buffer *out);
void json_write_line(cJSON *json, Buffer *out);

/* How many bytes of white space and byte-order marks `text` starts with. */
size_t json_leading_space(const char *text, size_t size);

/* Where the value at the start of `text` ends, or else where and how it goes wrong: `complaint` completes
 * "The JSON ...". It looks at each token, but not at their order. */
typedef struct {
    size_t size;
    const char *complaint;
} JsonScan;
JsonScan json_scan(const char *text, size_t size);

/* Parses one value, refusing all that cJSON would let through: broken UTF-8, NULs, loose numbers and
 * deep nesting. Text after it is refused too, unless `used` is given to learn where it ends. Null on
 * failure. Duplicate keys are left for fields_read to name. */
cJSON *json_parse(const char *text, size_t size, size_t *used, Fault *fault);
