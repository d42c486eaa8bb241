#include "db/people/players.h"

#include "db/sql/query.h"
#include "db/store/writing.h"
#include "system/clock.h"
#include "system/random_id.h"

void players_create(Db *db, Player *player, Token *token)
{
    random_id(player->id);
    sql_run(db, "INSERT INTO players (id, name, created_at) VALUES (?1, ?2, ?3)",
            VALUES(TEXT(player->id), TEXT(player->name), INT(wall_clock())));
    tokens_add(db, player->id, token);
}

bool players_find_name(Db *db, const char *id, char name[NAME_SIZE])
{
    return sql_text(db, "SELECT name FROM players WHERE id = ?1", VALUES(TEXT(id)), name, NAME_SIZE);
}

bool players_require(Db *db, const char *id, Fault *fault)
{
    char name[NAME_SIZE];
    return players_find_name(db, id, name) ||
           fail(fault, FAULT_UNKNOWN_PLAYER, "This player has been erased. Create a new one to play again.");
}

bool players_rename(Db *db, const Player *player, Fault *fault)
{
    if (!players_require(db, player->id, fault))
        return false;
    sql_run(db, "UPDATE players SET name = ?2 WHERE id = ?1", VALUES(TEXT(player->id), TEXT(player->name)));
    writing_of(db)->changes.renamed = true;
    return true;
}
