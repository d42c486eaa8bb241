#include "base/json.h"

#include <ctype.h>
#include <string.h>

/* A pass over the tokens of one value, for the faults that cJSON overlooks. It leaves grammar to cJSON. */
typedef struct {
    const char *at, *end;
    const char *complaint;
} Scan;

static bool complain(Scan *scan, const char *complaint)
{
    scan->complaint = complaint;
    return false;
}

static bool next_is(const Scan *scan, const char *any)
{
    return scan->at < scan->end && *scan->at && strchr(any, *scan->at);
}

static bool skip(Scan *scan, const char *any)
{
    bool found = next_is(scan, any);
    scan->at += found;
    return found;
}

static bool skip_digits(Scan *scan)
{
    const char *first = scan->at;
    while (scan->at < scan->end && isdigit((unsigned char)*scan->at))
        scan->at++;
    return scan->at > first;
}

static bool scan_number(Scan *scan)
{
    skip(scan, "-");
    bool sound = skip(scan, "0") ? !skip_digits(scan) : skip_digits(scan);
    if (sound && skip(scan, "."))
        sound = skip_digits(scan);
    if (sound && skip(scan, "eE")) {
        skip(scan, "+-");
        sound = skip_digits(scan);
    }
    return sound || complain(scan, "has a malformed number");
}

static bool scan_escape(Scan *scan)
{
    if (!skip(scan, "u"))
        return scan->at == scan->end || skip(scan, "\"\\/bfnrt") || complain(scan, "has an unknown escape");
    const char *digits = scan->at;
    for (int i = 0; i < 4 && scan->at < scan->end; i++)
        if (!skip(scan, "0123456789abcdefABCDEF"))
            return complain(scan, "has a malformed \\u escape");
    return scan->at - digits < 4 || memcmp(digits, "0000", 4) != 0 ||
           complain(scan, "has the control character \\u0000");
}

static bool scan_string(Scan *scan)
{
    const char *first = ++scan->at;
    bool ascii = true;
    while (scan->at < scan->end && *scan->at != '"') {
        unsigned char c = (unsigned char)*scan->at++;
        ascii &= c < 0x80;
        if (c < ' ')
            return complain(scan, "has an unescaped control character in a string");
        if (c == '\\' && !scan_escape(scan))
            return false;
    }
    if (!skip(scan, "\""))
        return complain(scan, "is cut short");
    return ascii || text_is_utf8(first, (size_t)(scan->at - first)) || complain(scan, "is not UTF-8");
}

static bool scan_value(Scan *scan)
{
    int depth = 0;
    do {
        if (scan->at == scan->end)
            return complain(scan, "is cut short");
        char c = *scan->at;
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        if (depth > JSON_MAX_DEPTH)
            return complain(scan, "is nested too deeply");
        if (c == '"') {
            if (!scan_string(scan))
                return false;
        } else if (c == '-' || isdigit((unsigned char)c)) {
            if (!scan_number(scan))
                return false;
        } else if (!skip(scan, " ,:{}[]\n\r\ttruefalsn")) {
            return complain(scan, "has a stray character");
        }
    } while (depth > 0 || next_is(scan, "truefalsn"));
    return true;
}

JsonScan json_scan(const char *text, size_t size)
{
    Scan scan = {text, text + size};
    scan_value(&scan);
    return (JsonScan){(size_t)(scan.at - text), scan.complaint};
}

size_t json_leading_space(const char *text, size_t size)
{
    Scan scan = {text, text + size};
    for (;;) {
        if (scan.end - scan.at >= 3 && memcmp(scan.at, "\xEF\xBB\xBF", 3) == 0)
            scan.at += 3;
        else if (!skip(&scan, " \t\r\n"))
            return (size_t)(scan.at - text);
    }
}

cJSON *json_parse(const char *text, size_t size, size_t *used, Fault *fault)
{
    const char *first = text + json_leading_space(text, size);
    Scan scan = {first, text + size};
    cJSON *json = NULL;
    if (scan_value(&scan)) {
        json = cJSON_ParseWithLengthOpts(first, (size_t)(scan.at - first), &scan.at, false);
        scan.complaint = json ? NULL : "has a syntax error";
    }
    size_t offset = (size_t)(scan.at - text);
    if (used)
        *used = offset;
    else if (json && offset + json_leading_space(scan.at, size - offset) < size)
        scan.complaint = "is followed by other text";
    if (!scan.complaint)
        return json;
    cJSON_Delete(json);
    fail(fault, FAULT_MALFORMED_JSON, "The JSON %s, at byte %zu.", scan.complaint, offset);
    return NULL;
}
