#include "base/input.h"

#include "base/json.h"
#include "base/memory.h"

#include <string.h>

enum { CHUNK_SIZE = 64 * 1024 };

Input input_from_memory(const Buffer *file)
{
    return (Input){.memory = file};
}

Input input_from_source(ByteSource *source, void *context)
{
    return (Input){.source = source, .context = context};
}

void input_close(Input *input)
{
    buffer_free(&input->undecoded);
    buffer_free(&input->window);
}

/* Our files start with an ASCII character, so even without a byte-order mark the places of the zero bytes
 * show the encoding. */
static const char *wide_encoding(const unsigned char *start, size_t size)
{
    if (size < 4)
        return NULL;
    if (!start[0] && !start[1])
        return start[3] ? "UTF-32BE" : NULL;
    if ((start[0] == 0xFF && start[1] == 0xFE) || !start[1])
        return start[2] || start[3] ? "UTF-16LE" : "UTF-32LE";
    return (start[0] == 0xFE && start[1] == 0xFF) || !start[0] ? "UTF-16BE" : NULL;
}

/* A chunk holds whole code units, but may end between the two of a surrogate pair. */
static size_t bytes_to_hold_back(const Input *input)
{
    const Buffer *bytes = &input->undecoded;
    bool little = strcmp(input->encoding, "UTF-16LE") == 0, big = strcmp(input->encoding, "UTF-16BE") == 0;
    if (input->ended || !(little || big))
        return 0;
    return ((unsigned char)bytes->bytes[bytes->size - 1 - big] & 0xFC) == 0xD8 ? 2 : 0;
}

static void decode(Input *input, const char *chunk, size_t size)
{
    Buffer *bytes = &input->undecoded;
    buffer_add(bytes, chunk, size);
    size_t held = bytes_to_hold_back(input);
    input->broken = !text_to_utf8(input->encoding, bytes->bytes, bytes->size - held, &input->window);
    input->ended |= input->broken;
    memmove(bytes->bytes, bytes->bytes + bytes->size - held, held);
    bytes->size = held;
}

static void read_chunk(Input *input)
{
    char room[CHUNK_SIZE];
    const char *chunk = "";
    size_t size = 0;
    if (input->source) {
        chunk = room;
        size = input->source(input->context, room, sizeof room);
    } else if (input->memory->size) {
        size_t left = input->memory->size - input->bytes_read;
        chunk = input->memory->bytes + input->bytes_read;
        size = left < CHUNK_SIZE ? left : CHUNK_SIZE;
    }
    if (!input->bytes_read)
        input->encoding = wide_encoding((const unsigned char *)chunk, size);
    input->bytes_read += size;
    input->ended = size < CHUNK_SIZE;
    if (input->encoding)
        decode(input, chunk, size);
    else
        buffer_add(&input->window, chunk, size);
}

size_t input_ahead(Input *input, size_t wanted)
{
    Buffer *window = &input->window;
    if (window->size - input->start >= wanted || input->ended)
        return window->size - input->start;
    if (input->start) {
        window->size -= input->start;
        memmove(window->bytes, window->bytes + input->start, window->size);
        input->start = 0;
    }
    while (window->size < wanted && !input->ended)
        read_chunk(input);
    return window->size;
}

const char *input_text(const Input *input)
{
    return input->window.bytes + input->start;
}

void input_advance(Input *input, size_t size)
{
    input->start += size;
    input->offset += size;
}

FileKind input_kind(Input *input)
{
    static const struct {
        const char *start;
        FileKind kind;
    } marks[] = {
        {"{\\rtf", FILE_DOCUMENT},
        {"%PDF", FILE_DOCUMENT},
        {"\xD0\xCF\x11\xE0", FILE_DOCUMENT},
        {"PK\3\4", FILE_COMPRESSED},
        {"\x1F\x8B", FILE_COMPRESSED},
        {"SQLite format", FILE_DATABASE},
        {"<", FILE_HTML},
        {"{", FILE_JSON},
        {"[", FILE_JSON},
    };
    size_t size = input_ahead(input, CHUNK_SIZE), space = json_leading_space(input_text(input), size);
    if (space == size)
        return input->ended && !input->broken ? FILE_EMPTY : FILE_JSON;
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strncmp(input_text(input) + space, marks[i].start, strlen(marks[i].start)) == 0)
            return marks[i].kind;
    return FILE_TEXT;
}

bool input_require_text(Input *input, FaultCode code, Fault *fault)
{
    static const char *const refusals[] = {
        [FILE_EMPTY] = "The file is empty.",
        [FILE_HTML] = "The file is HTML: perhaps an error page. Download it again, or save it as plain text.",
        [FILE_COMPRESSED] =
            ("The file is compressed, or is a word processor's or a spreadsheet's own. Unpack "
             "it, or save it as plain text."),
        [FILE_DOCUMENT] = "The file is a formatted document. Save it as plain text.",
        [FILE_DATABASE] = "The file is a database, not an archive or a score sheet. Export its games first.",
    };
    const char *refusal = refusals[input_kind(input)];
    return !refusal || fail(fault, code, "%s", refusal);
}

bool input_require_unbroken(const Input *input, FaultCode code, Fault *fault)
{
    return !input->broken ||
           fail(fault, code, "The file starts as %s, but is cut short or damaged.", input->encoding);
}
