/* Errors are values. The API turns them into problems, the commands into messages. */
#pragma once

#include "base/memory.h"
#include "base/timestamp.h"

enum {
    FAULT_NONE,
    FAULT_MALFORMED_JSON,
    FAULT_UNKNOWN_PLAYER,
    FAULT_SUSPENDED,
    FAULT_FORBIDDEN,
    FAULT_NOT_FOUND,
    FAULT_NOT_YOUR_TURN,
    FAULT_MUST_ROLL,
    FAULT_MUST_MOVE,
    FAULT_STALE_VERSION,
    FAULT_GAME_NOT_ACTIVE,
    FAULT_GAME_NOT_WAITING,
    FAULT_NO_FREE_SEAT,
    FAULT_TOO_EARLY,
    FAULT_NOTHING_TO_UNDO,
    FAULT_INVALID_FIELD,
    FAULT_ILLEGAL_MOVE,
    FAULT_INVALID_ARCHIVE,
    FAULT_INVALID_SHEET,
    FAULT_DAMAGED,
    FAULT_UNAVAILABLE,
    FAULT_CALLERS_OWN, /* a layer above may number its own faults from here */
};

typedef int FaultCode;

enum { DETAIL_SIZE = 640, FIELD_SIZE = 224 };

/* Start from {0}. Both texts are printable UTF-8. */
typedef struct {
    FaultCode code;
    char detail[DETAIL_SIZE];
    char field[FIELD_SIZE]; /* the path of an invalid field, with which `detail` begins */
    int version;            /* of the game, in a conflict */
    int seq;                /* of the first bad event, or 0 */
    int line;               /* of a score sheet */
    Millis allowed_at;      /* when what came too early can be done */
    struct {
        int index, reason; /* which of the moves asked for, and its MoveVerdict */
    } illegal;
} Fault;

/* These return false, so that a check can end in `return fail(...)`. */
__attribute__((format(printf, 3, 4))) bool fail(Fault *fault, FaultCode code, const char *format, ...);

/* The text completes a sentence that begins with the field, which may still be "". */
__attribute__((format(printf, 3, 4))) bool fail_field(Fault *fault, const char *field, const char *format,
                                                      ...);

/* Puts the invalid field inside the named one, which may be a client's own text, or inside a list. */
bool fail_within(Fault *fault, const char *name);
bool fail_at_index(Fault *fault, int index);

/* Keeps what `fault` says, as the cause of a wider failure. */
__attribute__((format(printf, 3, 4))) bool fail_because(Fault *fault, FaultCode code, const char *format,
                                                        ...);
