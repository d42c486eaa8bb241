#include "db/people/players.h"

#include "db/sql/query.h"
#include "db/store/transaction.h"
#include "system/clock.h"
#include "system/random_id.h"

bool players_create(Db *db, Player *player, Token *token, Fault *fault)
{
    random_id(player->id);
    sql_run(db, "INSERT INTO players (id, name, created_at) VALUES (?1, ?2, ?3)",
            VALUES(TEXT(player->id), TEXT(player->name), INT(wall_clock())));
    tokens_prepare(token, true);
    return tokens_issue(db, player->id, token, fault);
}

bool players_find_name(Db *db, const char *id, char name[NAME_SIZE])
{
    return sql_text(db, "SELECT name FROM players WHERE id = ?1", VALUES(TEXT(id)), name, NAME_SIZE);
}

bool players_require(Db *db, const char *id, Fault *fault)
{
    char name[NAME_SIZE];
    return players_find_name(db, id, name) || fail(fault, FAULT_UNKNOWN_PLAYER, MESSAGE("player_erased"));
}

bool players_rename(Db *db, const Player *player, Fault *fault)
{
    if (!players_require(db, player->id, fault))
        return false;
    sql_run(db, "UPDATE players SET name = ?2 WHERE id = ?1", VALUES(TEXT(player->id), TEXT(player->name)));
    transaction_of(db)->changes.invalidates_all = true;
    return true;
}

bool players_find(Db *db, const char *id, Player *out, Fault *fault)
{
    text_copy(out->id, ID_SIZE, id);
    return players_find_name(db, id, out->name) || fail(fault, FAULT_NOT_FOUND, MESSAGE("no_such_player"));
}

void players_suspend(Db *db, const char *id, bool suspended)
{
    sql_run(db, "UPDATE players SET suspended = ?2 WHERE id = ?1", VALUES(TEXT(id), INT(suspended)));
    changes_add(&transaction_of(db)->changes, (Update){topic_of_player(id)});
}

bool players_is_suspended(Db *db, const char *id)
{
    return sql_int(db, "SELECT suspended FROM players WHERE id = ?1", VALUES(TEXT(id)));
}

bool players_refuse_suspended(Fault *fault)
{
    return fail(fault, FAULT_SUSPENDED, MESSAGE("player_suspended"));
}
