#include "service/cli/cli.h"

#include "engine/base/text.h"

#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FLAGS = 32, FIRST_FLAG = 256, LONGEST_LINE = 4096 };

__attribute__((format(printf, 3, 0))) static void write_line(FILE *stream, const char *prefix,
                                                             const char *format, va_list arguments)
{
    char line[LONGEST_LINE], printable[4 * LONGEST_LINE + 1];
    vsnprintf(line, sizeof line, format, arguments);
    text_printable(line, LONGEST_LINE, printable);
    fprintf(stream, "%s%s\n", prefix, printable);
}

void cli_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(stdout, "", format, arguments);
    va_end(arguments);
}

void cli_say_json(cJSON *json)
{
    Buffer line = {0};
    json_write_line(json, &line);
    fputs(line.bytes, stdout);
    buffer_free(&line);
}

int cli_fail(const char *format, ...)
{
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "tablas: ", format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

void cli_misuse(const char *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(stderr, "tablas: ", format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try: tablas %s%s--help\n", command, *command ? " " : "");
    exit(EXIT_USAGE);
}

const char *flag_switch(const Flag *flag, const char *text)
{
    static const char *const off_then_on[] = {"0", "1", "false", "true", "no", "yes", NULL};
    int place = text_find_word(off_then_on, text);
    *(bool *)flag->target = place % 2 == 1;
    return place < 0 ? "1 or 0" : NULL;
}

const char *flag_text(const Flag *flag, const char *text)
{
    *(const char **)flag->target = text;
    return *text ? NULL : "given a value";
}

const char *flag_int(const Flag *flag, const char *text)
{
    static char wanted[64];
    char *end;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (*text && !*end && !errno && number >= flag->min && number <= flag->max) {
        *(int *)flag->target = (int)number;
        return NULL;
    }
    snprintf(wanted, sizeof wanted, "a whole number from %d to %d", flag->min, flag->max);
    return wanted;
}

static _Noreturn void show_help(const char *command, const Usage *usage, const Flag *flags)
{
    printf("Usage: tablas %s %s\n\n%s\n\n", command, usage->synopsis, usage->description);
    for (const Flag *flag = flags; flag->name; flag++) {
        char form[64];
        snprintf(form, sizeof form, "--%s %s", flag->name, flag->argument ? flag->argument : "");
        printf("  %-30s%s\n", form, flag->help);
    }
    printf("  %-30s%s\n", "--help", "show this help");
    if (usage->from_environment)
        puts("\nEach flag is also an environment variable: --no-rate-limit is TABLAS_NO_RATE_LIMIT=1.");
    exit(EXIT_SUCCESS);
}

/* The value is not repeated in the message, since it may be a secret. */
static void read_flag_value(const char *command, const Flag *flag, const char *dashes, const char *name,
                            const char *text)
{
    const char *wanted = flag->read(flag, text);
    if (wanted)
        cli_misuse(command, "%s%s must be %s.", dashes, name, wanted);
}

static void read_environment(const char *command, const Flag *flag)
{
    char name[64];
    snprintf(name, sizeof name, "TABLAS_%s", flag->name);
    for (char *c = name; *c; c++)
        *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
    const char *text = getenv(name);
    if (text && *text)
        read_flag_value(command, flag, "", name, text);
}

static void read_arguments(int argc, char **argv, const Usage *usage, const Flag *flags,
                           bool given[MAX_FLAGS])
{
    struct option options[MAX_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    for (int i = 0; flags[i].name; i++) {
        assert(i < MAX_FLAGS);
        options[i + 1] = (struct option){flags[i].name, flags[i].argument ? required_argument : no_argument,
                                         NULL, FIRST_FLAG + i};
    }
    for (int found; (found = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        const char *last = argv[optind - 1];
        if (found == 'h')
            show_help(argv[0], usage, flags);
        if (found == ':')
            cli_misuse(argv[0], "%s needs a value.", last);
        if (found < FIRST_FLAG && optopt >= FIRST_FLAG)
            cli_misuse(argv[0], "--%s takes no value.", flags[optopt - FIRST_FLAG].name);
        if (found < FIRST_FLAG && optopt)
            cli_misuse(argv[0], "Unknown flag -%c.", optopt);
        if (found < FIRST_FLAG)
            cli_misuse(argv[0], "Unknown flag %.*s.", (int)strcspn(last, "="), last);
        const Flag *flag = &flags[found - FIRST_FLAG];
        read_flag_value(argv[0], flag, "--", flag->name, flag->argument ? optarg : "1");
        given[found - FIRST_FLAG] = true;
    }
}

Operands cli_parse(int argc, char **argv, const Usage *usage, const Flag *flags)
{
    const char *command = argv[0];
    bool given[MAX_FLAGS] = {0};
    read_arguments(argc, argv, usage, flags, given);
    for (int i = 0; flags[i].name; i++) {
        if (!given[i] && usage->from_environment)
            read_environment(command, &flags[i]);
        if (!given[i] && flags[i].required)
            cli_misuse(command, "--%s is required.", flags[i].name);
    }
    Operands operands = {argv + optind, argc - optind};
    if (operands.count > usage->max_operands)
        cli_misuse(command, "Unexpected argument %s.", operands.items[usage->max_operands]);
    if (operands.count < usage->min_operands)
        cli_misuse(command, "An argument is missing. Usage: tablas %s %s", command, usage->synopsis);
    return operands;
}
