#include "db/actions/erasure.h"

#include "db/actions/commands.h"
#include "db/sql/query.h"
#include "db/store/writing.h"

void players_erase(Db *db, const char *id)
{
    GameNumber game = 0;
    while ((game = sql_int(db,
                           "SELECT game FROM members INDEXED BY members_by_player"
                           " WHERE player = ?1 AND game > ?2 AND status != 'finished' ORDER BY game",
                           VALUES(TEXT(id), INT(game))))) {
        /* A damaged game refuses, and must not keep a name from being erased. */
        Fault ignored = {0};
        commands_run(db, &(NumberedCommand){game, command_new(COMMAND_WITHDRAW, id)}, &ignored);
    }
    sql_run(db, "UPDATE messages SET text = NULL WHERE player = ?1", VALUES(TEXT(id)));
    sql_run(db, "DELETE FROM tokens WHERE player = ?1", VALUES(TEXT(id)));
    sql_run(db, "UPDATE players SET name = NULL WHERE id = ?1", VALUES(TEXT(id)));
    writing_of(db)->changes.renamed = true;
    writing_of(db)->changes.erased = true;
}
