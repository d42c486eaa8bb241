#include "db/players.h"

#include "db/commands.h"
#include "db/random_id.h"
#include "db/sql/query.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

/* Tokens are random, so a fast unsalted hash is enough. */
static Digest token_hash(const char *text)
{
    Digest hash = {.present = true};
    crypto_hash_sha256(hash.bytes, (const uint8_t *)text, strlen(text));
    return hash;
}

static void add_token(Db *db, const char *player, Token *token)
{
    char halves[2][ID_SIZE];
    random_id(halves[0]);
    random_id(halves[1]);
    snprintf(token->text, sizeof token->text, "tablas_%s%s", halves[0], halves[1]);
    random_id(token->id);
    token->created_at = wall_clock();
    Digest hash = token_hash(token->text);
    sql_run(db, "INSERT INTO tokens (id, player, hash, created_at) VALUES (?1, ?2, ?3, ?4)",
            VALUES(TEXT(token->id), TEXT(player), DIGEST(hash), INT(token->created_at)));
}

void players_create(Db *db, Player *player, Token *token)
{
    random_id(player->id);
    sql_run(db, "INSERT INTO players VALUES (?1, ?2, ?3)",
            VALUES(TEXT(player->id), TEXT(player->name), INT(wall_clock())));
    add_token(db, player->id, token);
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
    db->changes.renamed = true;
    return true;
}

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
    db->changes.renamed = true;
}

int64_t tokens_authenticate(Db *db, const char *text, char player[ID_SIZE])
{
    Digest hash = token_hash(text);
    Query query = query_start(db, "SELECT number, player FROM tokens WHERE hash = ?1", VALUES(DIGEST(hash)));
    if (!query_next(&query))
        return 0;
    int64_t number = query_int(&query, 0);
    query_copy_text(&query, 1, player, ID_SIZE);
    query_end(&query);
    return number;
}

bool tokens_issue(Db *db, const char *player, Token *token, Fault *fault)
{
    if (!players_require(db, player, fault))
        return false;
    if (sql_int(db, "SELECT count(*) FROM tokens WHERE player = ?1", VALUES(TEXT(player))) >= MAX_TOKENS)
        return fail_field(fault, "tokens", "are limited to %d a player. Revoke one first.", MAX_TOKENS);
    add_token(db, player, token);
    return true;
}

bool tokens_revoke(Db *db, const char *player, const char *id, Fault *fault)
{
    return sql_run(db, "DELETE FROM tokens WHERE player = ?1 AND id = ?2", VALUES(TEXT(player), TEXT(id))) ||
           fail(fault, FAULT_NOT_FOUND, "You have no token with this id. GET /v1/me/tokens lists them.");
}

bool tokens_next(Db *db, const char *player, int64_t after, Token *token)
{
    Query query = query_start(
        db, "SELECT number, id, created_at FROM tokens WHERE player = ?1 AND number > ?2 ORDER BY number",
        VALUES(TEXT(player), INT(after)));
    if (!query_next(&query))
        return false;
    *token = (Token){.number = query_int(&query, 0), .created_at = query_int(&query, 2)};
    query_copy_text(&query, 1, token->id, ID_SIZE);
    query_end(&query);
    return true;
}
