#include "api/request.h"

#include "engine/base/memory.h"

#include <assert.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

Db *request_db(Request *request)
{
    if (!request->reading)
        db_begin_reading(request->db);
    request->reading = true;
    return request->db;
}

void *request_keep(Request *request, size_t size, void (*release)(void *state))
{
    assert(!request->state);
    request->state = allocate_zeroed(size);
    request->release = release;
    return request->state;
}

bool request_read_body(Request *request, const Field *fields)
{
    return fields_read(request->json, fields, &request->fault);
}

bool request_read_query(Request *request, const Field *fields)
{
    return !request->query || fields_read(request->query, fields, &request->fault);
}

bool read_decimal(const Field *field, const cJSON *value, Fault *fault)
{
    const char *text = value->valuestring;
    bool digits = *text && !text[strspn(text, DIGITS)];
    return read_int(field,
                    &(cJSON){.type = digits ? cJSON_Number : cJSON_String, .valuedouble = strtod(text, NULL)},
                    fault);
}

bool read_flag(const Field *field, const cJSON *value, Fault *fault)
{
    static const char *const words[] = {"false", "true", NULL};
    int place = 0;
    bool known = read_word(&(Field){.target = &place, .words = words}, value, fault);
    *(bool *)field->target = place;
    return known;
}

bool read_cursor(const Field *field, const cJSON *value, Fault *fault)
{
    int64_t *numbers = field->target;
    const char *text = value->valuestring;
    size_t first = strspn(text, DIGITS), second = text[first] == '-' ? strspn(text + first + 1, DIGITS) : 0;
    if (!first || !second || text[first + 1 + second])
        return fail_field(fault, "", "must be the `next` of an earlier page.");
    numbers[0] = strtoll(text, NULL, 10);
    numbers[1] = strtoll(text + first + 1, NULL, 10);
    return true;
}

cJSON *json_cursor(int64_t first, int64_t second)
{
    char text[48];
    snprintf(text, sizeof text, "%" PRId64 "-%" PRId64, first, second);
    return json_text(text);
}

bool request_write(Request *request, WriteStep *write, Step *then)
{
    request->then = THEN_WRITE;
    request->write_step = write;
    request->step = then;
    return true;
}

bool request_on_worker(Request *request, Step *step)
{
    request->then = THEN_WORK;
    request->step = step;
    return true;
}

bool answer_empty(Request *request, int status)
{
    request->answer.status = status;
    return true;
}

bool answer_as(Request *request, const char *content_type)
{
    request->answer.content_type = content_type;
    return answer_empty(request, 200);
}

bool answer_json(Request *request, int status, cJSON *json)
{
    json_write_line(json, &request->answer.body);
    request->answer.content_type = "application/json";
    return answer_empty(request, status);
}

void answer_header(Request *request, const char *name, const char *format, ...)
{
    Answer *answer = &request->answer;
    assert(answer->header_count < MAX_ANSWER_HEADERS);
    char value[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    answer->headers[answer->header_count].name = name;
    answer->headers[answer->header_count++].value = allocated(strdup(value));
}

bool answer_if_unchanged(Request *request, const void *content, size_t size)
{
    static const uint8_t public_key[crypto_shorthash_KEYBYTES] = TABLAS_VERSION;
    uint8_t hash[crypto_shorthash_BYTES];
    char hex[2 * sizeof hash + 1];
    crypto_shorthash(hash, content, size, public_key);
    answer_header(request, "ETag", "\"%s\"", sodium_bin2hex(hex, sizeof hex, hash, sizeof hash));
    request->answer.caching = "no-cache";
    const char *known = request->headers.if_none_match;
    return known && (strstr(known, hex) || strcmp(known, "*") == 0) && answer_empty(request, 304);
}
