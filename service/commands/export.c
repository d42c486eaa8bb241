#include "service/commands/commands.h"

#include "db/games/archives.h"
#include "db/games/games.h"
#include "service/cli/cli.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static bool export_one(Db *db, const char *id)
{
    Archive archive = {0};
    Fault fault = {0};
    GameNumber number;
    db_begin_reading(db);
    if (games_find(db, id, &number, &fault))
        log_export(db, number, &archive, &fault);
    db_end_reading(db, &fault);
    if (fault.code) {
        cli_fail("%s: %s", id, fault.detail);
    } else {
        Buffer line = {0};
        archive_write(&archive, &line);
        fputs(line.bytes, stdout);
        buffer_free(&line);
    }
    archive_free(&archive);
    return !fault.code;
}

static bool export_all(Db *db)
{
    bool all_well = true;
    Fault fault = {0};
    GameNumber number = 0;
    for (char id[ID_SIZE]; !ferror(stdout);) {
        db_begin_reading(db);
        number = games_next(db, number, id);
        if (!db_end_reading(db, &fault) || !number)
            break;
        all_well &= export_one(db, id);
    }
    if (fault.code)
        cli_fail("%s", fault.detail);
    return all_well && !fault.code;
}

int export_command(int argc, char **argv)
{
    static const Usage usage = {
        "--db FILE [ID...]",
        "Writes the named games, or all of them, to standard output, one archive a line. The server may be\n"
        "running. Games still in play are written without their secret.",
        .max_operands = INT_MAX,
    };
    const char *database = NULL;
    const Flag flags[] = {{"db", "FILE", "the database", flag_text, &database, .required = true}, {0}};
    Operands ids = cli_parse(argc, argv, &usage, flags);
    Fault fault = {0};
    Db *db = db_open_reader(database, &fault);
    if (!db)
        return cli_fail("%s", fault.detail);
    bool all_well = ids.count || export_all(db);
    for (int i = 0; i < ids.count; i++)
        all_well &= export_one(db, ids.items[i]);
    db_close(db);
    return all_well ? EXIT_SUCCESS : EXIT_FAILURE;
}
