#include "service/cli/input_file.h"

#include <errno.h>
#include <string.h>

static size_t read_bytes(void *context, char *bytes, size_t room)
{
    InputFile *file = context;
    size_t size = file->stream ? fread(bytes, 1, room, file->stream) : 0;
    if (file->stream && ferror(file->stream))
        file->error = errno;
    return size;
}

void input_file_open(InputFile *file, const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    file->name = is_stdin ? "standard input" : path;
    file->stream = is_stdin ? stdin : fopen(path, "rb");
    file->error = file->stream ? 0 : errno;
    file->input = input_from_source(read_bytes, file);
}

void input_file_close(InputFile *file)
{
    input_close(&file->input);
    if (file->stream && file->stream != stdin)
        fclose(file->stream);
}

bool input_file_require_readable(const InputFile *file, Fault *fault)
{
    return !file->error || fail(fault, FAULT_NOT_FOUND, "Cannot read it: %s.", strerror(file->error));
}

bool text_file_read(const char *path, Buffer *utf8, Fault *fault)
{
    enum { LARGEST_MIB = 16, LARGEST = LARGEST_MIB << 20 };
    InputFile file;
    input_file_open(&file, path);
    size_t size = input_ahead(&file.input, LARGEST + 1);
    size_t mark = strncmp(input_text(&file.input), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bool read = input_file_require_readable(&file, fault) &&
                input_require_unbroken(&file.input, FAULT_NOT_FOUND, fault) &&
                (size <= LARGEST || fail(fault, FAULT_NOT_FOUND, "It is larger than %d MiB.", LARGEST_MIB));
    if (read)
        buffer_add(utf8, input_text(&file.input) + mark, size - mark);
    input_file_close(&file);
    return read;
}
