/* What the operator has done. It holds ids and times only, so nothing in it needs erasing. */
#pragma once

#include "db/sql/db.h"

typedef struct {
    int64_t number; /* in order of time */
    Millis at;
    char act[ID_SIZE];
    char player[ID_SIZE], game[ID_SIZE]; /* "" where they do not apply */
    int message;                         /* its seq, or 0 */
} OperatorAct;

/* `player` and `game` may be null. */
void operator_log_add(Db *db, const char *act, const char *player, const char *game, int message);

/* The first act after the one numbered `after`, if any. */
bool operator_log_next(Db *db, int64_t after, OperatorAct *out);
