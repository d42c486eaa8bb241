/* A tournament's rounds, tables and results, and the games behind them. `by` is an organiser, or "" for the
 * server. The caller ends with rounds_store. */
#pragma once

#include "db/tournaments/tournaments.h"
#include "engine/tournament/pairing.h"

/* Finishes it if its last result is in, has the next round paired if that is the server's job, and stores it.
 */
void rounds_store(Db *db, StoredTournament *stored);

/* Pairing is slow, so it is done before the write. */
typedef struct {
    int version; /* of the tournament that it is for; 0 if that could not be paired */
    Pairing pairing;
} NextRound;

void rounds_prepare(const StoredTournament *stored, NextRound *out);
bool rounds_pair(Db *db, StoredTournament *stored, const char *by, const NextRound *next, Fault *fault);
bool rounds_take_back(Db *db, StoredTournament *stored, const char *by, int round, Fault *fault);

/* In the free format. `table` has its seats, and may have its places. */
bool rounds_add_table(Db *db, StoredTournament *stored, const char *by, Table table, Fault *fault);
bool rounds_remove_table(Db *db, StoredTournament *stored, const char *by, const Table *table, Fault *fault);

/* `table` is one of the tournament's. */
bool rounds_set_places(Db *db, StoredTournament *stored, const char *by, Table *table, const BySeat *places,
                       Fault *fault);
bool rounds_set_game(Db *db, StoredTournament *stored, const char *by, Table *table, const char *game,
                     Fault *fault);

/* `status` is TOURNAMENT_FINISHED or TOURNAMENT_CANCELLED. */
bool rounds_end(Db *db, StoredTournament *stored, const char *by, int status, Fault *fault);

/* Fills in the results of games that have ended. False if there were none. */
bool rounds_collect_results(Db *db, StoredTournament *stored);

/* Whether it is online, and between two rounds. */
bool rounds_are_due(const StoredTournament *stored);
