/* Players' e-mail addresses. db/actions/email.h has the changes that also send something. */
#pragma once

#include "base/destinations.h"
#include "db/sql/db.h"

typedef struct {
    char player[ID_SIZE];
    char address[EMAIL_SIZE];
    char code[ID_SIZE]; /* confirms it; once that is done, another code, which unsubscribes */
    bool confirmed;
    bool in_doubt; /* another token has revoked the one that set it */
} Email;

/* A player has at most one address of each sort. One that is not confirmed lapses after a day. */
bool emails_find(Db *db, const char *player, bool confirmed, Email *out);
bool emails_find_by_code(Db *db, const char *code, bool confirmed, Email *out);

/* Removes both, and the link codes that may have been sent to one. */
void emails_remove(Db *db, const char *player);

/* Turns off e-mail notices for every player who has confirmed the address. */
void emails_unsubscribe(Db *db, const char *address);
