/* A file as people save it, read a part at a time as UTF-8. */
#pragma once

#include "base/fault.h"

#include "base/buffer.h"

/* Fills `bytes` and returns how many it put there: fewer than `room` only at the end. */
typedef size_t ByteSource(void *context, char *bytes, size_t room);

typedef struct {
    ByteSource *source; /* null if the file is `memory` */
    void *context;
    const Buffer *memory;
    size_t bytes_read;
    const char *encoding; /* UTF-16 or UTF-32; null for bytes that are passed on as they are */
    Buffer undecoded;
    Buffer window; /* the text that has been read; what lies before `start` has been passed */
    size_t start;
    size_t offset; /* of `start` in the whole text */
    bool ended;
    bool broken; /* it ended early, at bytes that are not in its encoding */
} Input;

/* `file` must outlive the input. */
Input input_from_memory(const Buffer *file);
Input input_from_source(ByteSource *source, void *context);
void input_close(Input *input);

/* How many bytes lie ahead at input_text: at least `wanted`, unless the file ends sooner. A NUL follows. */
size_t input_ahead(Input *input, size_t wanted);
const char *input_text(const Input *input);
void input_advance(Input *input, size_t size);

typedef enum {
    FILE_JSON,
    FILE_TEXT,
    FILE_EMPTY,
    FILE_HTML,
    FILE_COMPRESSED,
    FILE_DOCUMENT,
    FILE_DATABASE
} FileKind;

/* What the file is, to judge by how it begins. */
FileKind input_kind(Input *input);

/* Refuses, with `code`, a file that is neither JSON nor plain text, and says what it is. */
bool input_require_text(Input *input, FaultCode code, Fault *fault);
bool input_require_unbroken(const Input *input, FaultCode code, Fault *fault);
