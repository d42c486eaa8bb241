#include "base/fault.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Cutting a text to size must not leave half a character. */
static void store(char *out, size_t size, const char *text)
{
    size_t length = strnlen(text, size - 1);
    while (length && ((unsigned char)text[length] & 0xC0) == 0x80)
        length--;
    *(char *)mempcpy(out, text, length) = '\0';
}

__attribute__((format(printf, 4, 0))) static bool describe(Fault *fault, FaultCode code, const char *tail,
                                                           const char *format, va_list arguments)
{
    char text[2 * DETAIL_SIZE];
    vsnprintf(text, sizeof text, format, arguments);
    size_t length = strlen(text);
    snprintf(text + length, sizeof text - length, "%s", tail);
    store(fault->detail, sizeof fault->detail, text);
    fault->code = code;
    fault->field[0] = '\0';
    return false;
}

bool fail(Fault *fault, FaultCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(fault, code, "", format, arguments);
    va_end(arguments);
    return false;
}

bool fail_because(Fault *fault, FaultCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(fault, code, fault->detail, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_field(Fault *fault, const char *field, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    describe(fault, FAULT_INVALID_FIELD, "", format, arguments);
    va_end(arguments);
    return *field ? fail_within(fault, field) : false;
}

bool fail_within(Fault *fault, const char *name)
{
    char shown[NAME_SIZE], path[2 * FIELD_SIZE];
    text_printable(name, NAME_CHARACTERS, shown);
    const char *dot = fault->field[0] && fault->field[0] != '[' ? "." : "";
    snprintf(path, sizeof path, "%s%s%s", shown, dot, fault->field);
    fail_because(fault, FAULT_INVALID_FIELD, "%s%s", shown, fault->field[0] ? dot : " ");
    store(fault->field, sizeof fault->field, path);
    return false;
}

bool fail_at_index(Fault *fault, int index)
{
    char name[16];
    snprintf(name, sizeof name, "[%d]", index);
    return fail_within(fault, name);
}
