/* Who did what to a tournament, and when. It holds ids and no text, and only grows. */
#pragma once

#include "db/tournaments/tournaments.h"

/* What does not apply is 0, null or empty. */
typedef struct {
    const char *by; /* "" for the server */
    const char *act;
    int round, entrant, table;
    const char *player; /* an organiser who is removed */
    BySeat places;
    int seq; /* these two are set when it is read */
    Millis at;
} TournamentAct;

void tournament_log_add(Db *db, const StoredTournament *stored, TournamentAct act);

/* Visits up to `limit` acts after `after`, oldest first. Returns the last one's seq if there are more, or 0.
 */
int tournament_log_visit(Db *db, int64_t tournament, int64_t after, int limit,
                         void (*visit)(const TournamentAct *act, void *context), void *context);
