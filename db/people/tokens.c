#include "db/people/tokens.h"

#include "db/sql/query.h"
#include "system/clock.h"
#include "system/random_id.h"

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

void tokens_add(Db *db, const char *player, Token *token)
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
    if (sql_int(db, "SELECT count(*) FROM tokens WHERE player = ?1", VALUES(TEXT(player))) >= MAX_TOKENS)
        return fail_field(fault, "tokens", "are limited to %d a player. Revoke one first.", MAX_TOKENS);
    tokens_add(db, player, token);
    return true;
}

bool tokens_revoke(Db *db, const char *player, const char *id, Fault *fault)
{
    return sql_run(db, "DELETE FROM tokens WHERE player = ?1 AND id = ?2", VALUES(TEXT(player), TEXT(id))) ||
           fail(fault, FAULT_NOT_FOUND, "You have no token with this id.");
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
