#include "base/input.h"

#include <errno.h>
#include <string.h>

enum { CHUNK_SIZE = 64 * 1024, LONGEST_CHARACTER = 4 };

static void begin(Input *input, FILE *file)
{
    *input = (Input){.file = file, .error = file ? 0 : errno};
    input->undecoded = g_string_new("");
    input->text = g_string_new("");
    input->at = input->end = input->text->str;
}

void input_open(Input *input, const char *path)
{
    begin(input, strcmp(path, "-") == 0 ? stdin : fopen(path, "rb"));
}

void input_open_memory(Input *input, const char *bytes, size_t size)
{
    begin(input, allocated(fmemopen((char *)bytes, size, "rb")));
}

void input_close(Input *input)
{
    if (input->file && input->file != stdin)
        fclose(input->file);
    g_string_free(input->undecoded, true);
    g_string_free(input->text, true);
}

static void read_chunk(Input *input)
{
    char chunk[CHUNK_SIZE];
    size_t size = fread(chunk, 1, sizeof chunk, input->file);
    input->error = ferror(input->file) ? errno : 0;
    input->bytes_read += size;
    GString *bytes = g_string_append_len(input->undecoded, chunk, (gssize)size), *text = input->text;

    if (input->kept && input->at - input->kept > INPUT_MAX_KEPT)
        input->kept = NULL;
    const char *first = input->kept ? input->kept : input->at;
    ptrdiff_t passed = input->at - first;
    size_t before = g_string_erase(text, 0, first - text->str)->len;
    g_string_erase(bytes, 0, (gssize)text_decode(bytes->str, bytes->len, &input->encoding, NULL, text));
    if (bytes->len >= (feof(input->file) ? 1 : LONGEST_CHARACTER))
        input->error = EILSEQ;

    input->kept = input->kept ? text->str : NULL;
    input->at = text->str + passed;
    input->end = text->str + text->len;
    input->end_offset += text->len - before;
}

bool input_has(Input *input, size_t wanted)
{
    while ((size_t)(input->end - input->at) < wanted) {
        if (!input->file || input->error || feof(input->file))
            return false;
        read_chunk(input);
    }
    return true;
}

char input_skip_spaces(Input *input)
{
    const char *start;
    do {
        input_has(input, LONGEST_CHARACTER);
        start = input->at;
        input->at = text_skip_spaces(start, input->end);
    } while (input->at != start);
    if (input->at == input->end)
        return '\0';
    return *input->at;
}

size_t input_offset(const Input *input)
{
    return input->end_offset - (size_t)(input->end - input->at);
}

bool input_require_readable(const Input *input, FaultCode code, Fault *fault)
{
    if (input->error == EILSEQ)
        return fail(fault, code, MESSAGE("file_encoding_broken", ARG_TEXT("encoding", input->encoding)));
    return !input->error ||
           fail(fault, code, MESSAGE("file_unreadable", ARG_TEXT("error", strerror(input->error))));
}

bool input_require_text(Input *input, FaultCode code, Fault *fault)
{
    input_has(input, CHUNK_SIZE);
    if (memchr(input->at, '\0', (size_t)(input->end - input->at)))
        return fail(fault, code, MESSAGE("file_not_text"));
    return input_require_readable(input, code, fault) &&
           (input_first(input) || fail(fault, code, MESSAGE("file_empty")));
}

char input_first(Input *input)
{
    input_has(input, INPUT_MAX_KEPT);
    const char *first = text_skip_spaces(input->at, input->end);
    if (first == input->end && input_has(input, INPUT_MAX_KEPT))
        return ' ';
    return *first;
}

char *input_read_file(const char *path, Fault *fault)
{
    enum { LARGEST_MIB = 16 };
    Input input;
    input_open(&input, path);
    bool fits = !input_has(&input, (LARGEST_MIB << 20) + 1) ||
                fail(fault, FAULT_NOT_FOUND, MESSAGE("file_too_large", ARG_INT("mib", LARGEST_MIB)));
    bool read = fits && input_require_readable(&input, FAULT_NOT_FOUND, fault) &&
                (g_utf8_validate(input.at, input.end - input.at, NULL) ||
                 fail(fault, FAULT_NOT_FOUND, MESSAGE("file_not_unicode")));
    char *text = read ? g_strchomp(g_strdup(text_skip_spaces(input.at, input.end))) : NULL;
    input_close(&input);
    return text;
}
