#include "service/commands/commands.h"

#include "db/games/signing_key.h"
#include "db/store/store.h"
#include "service/cli/cli.h"

#include <stdlib.h>

static bool read_key(const char *database, char hex[DIGEST_HEX_SIZE], Fault *fault)
{
    Db *db = db_open_reader(database, fault);
    if (!db)
        return false;
    db_begin_read(db);
    signing_public_key(db, hex);
    bool read = db_end_read(db, fault);
    db_close(db);
    return read;
}

static bool replace_key(const char *database, Fault *fault)
{
    Store *store = store_open(database, NULL, fault);
    bool replaced = store && store_write(store, signing_key_replace, NULL, fault);
    store_close(store);
    return replaced;
}

int key_command(int argc, char **argv)
{
    static const Usage usage = {
        "--db FILE [--replace]",
        "Prints the public key with which the database's server signs archives. If the database or a backup\n"
        "has leaked, stop the server and replace the key: its games are then signed with the new one.",
    };
    const char *database = NULL;
    bool replace = false;
    const Flag flags[] = {
        {"db", "FILE", "the database", flag_text, &database, .required = true},
        {"replace", NULL, "make a new key, and forget the old one", flag_switch, &replace},
        {0},
    };
    cli_parse(argc, argv, &usage, flags);
    Fault fault = {0};
    char old[DIGEST_HEX_SIZE], key[DIGEST_HEX_SIZE];
    /* Reading first keeps a mistyped name from becoming a new database. */
    if (!read_key(database, old, &fault) || (replace && !replace_key(database, &fault)) ||
        !read_key(database, key, &fault))
        return cli_fail("%s", fault_text(&fault).text);
    if (!*key)
        return cli_fail("%s has no key yet. It gets one when it is next served.", database);
    cli_say("%s", key);
    if (replace && *old)
        cli_fail("Tell your players not to trust the old key, %s.", old);
    return EXIT_SUCCESS;
}
