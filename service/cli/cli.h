/* Flags, help and messages, the same for every command. */
#pragma once

#include "base/json.h"

enum { EXIT_USAGE = 2 };

typedef struct Flag Flag;

/* Stores `text` in the flag's target. If it cannot, returns what it must be, such as "a number". */
typedef const char *FlagReader(const Flag *flag, const char *text);

/* A flag that is not given leaves its target as it was. A table ends with {0}. */
struct Flag {
    const char *name;
    const char *argument; /* its placeholder in the help; null for a switch */
    const char *help;
    FlagReader *read;
    void *target;
    int min, max;
    bool required;
    bool secret; /* it may also be read from a file, named by --NAME-file */
};

FlagReader flag_switch; /* bool */
FlagReader flag_text;   /* const char * */
FlagReader flag_url;    /* const char * */
FlagReader flag_int;    /* int, from min to max */

typedef struct {
    const char *synopsis; /* what follows the command's name */
    const char *description;
    int min_operands, max_operands;
    bool from_environment; /* --some-flag may also be given as TABLAS_SOME_FLAG */
} Usage;

typedef struct {
    char **items;
    int count;
} Operands;

/* Reads the flags of the command named by argv[0]. Exits after --help, or on wrong usage. */
Operands cli_parse(int argc, char **argv, const Usage *usage, const Flag *flags);

/* Both write one line to standard error, made safe for a terminal. cli_fail returns EXIT_FAILURE. */
__attribute__((format(printf, 1, 2))) int cli_fail(const char *format, ...);
__attribute__((format(printf, 2, 3))) _Noreturn void cli_misuse(const char *command, const char *format, ...);

/* The same, with no prefix and no end of line. */
__attribute__((format(printf, 1, 2))) void cli_ask(const char *format, ...);

/* The same for standard output. */
__attribute__((format(printf, 1, 2))) void cli_say(const char *format, ...);

/* Writes `json` as one line of standard output, and frees it. */
void cli_say_json(cJSON *json);
