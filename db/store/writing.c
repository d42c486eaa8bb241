#include "db/store/writing.h"

#include "db/sql/query.h"

Writing *writing_of(Db *db)
{
    g_assert(db->writing);
    return db->writing;
}

void writing_note_game(Db *db, GameNumber game)
{
    changes_add(&writing_of(db)->changes, (Notice){game, game});
}
