/* What the handlers of tournaments share: loading the one in the path, and submitting a change to it. */
#pragma once

#include "api/request/route.h"
#include "db/actions/rounds.h"

/* Runs on the writer, with `stored` loaded. It reads the request's body itself, so that a change is laid
 * over what is there by then. */
typedef bool TournamentWrite(Db *db, Request *request, StoredTournament *stored);

enum { CHANGES_TOURNAMENT = NEEDS_TOKEN | READS_BODY | READS_QUERY | HONOURS_KEY };

/* The state of a request about a tournament. */
typedef struct {
    StoredTournament stored;
    TournamentWrite *write;
    bool for_organisers, shows_codes;
    int expected_version;
    NextRound next;
} TournamentChange;

TournamentChange *tournament_begin(Request *request);
bool load_tournament(Request *request, Db *db, StoredTournament *out);

/* Both have the writer run `write`, and answer with the whole tournament. The first is for organisers only.
 */
bool tournament_change(Request *request, TournamentWrite *write);
bool tournament_change_by_anyone(Request *request, TournamentWrite *write);

/* The path's second parameter as a number, or 0. */
int tournament_path_number(const Request *request);

/* For a write that has stored a tournament: its receipt, and then its answer. */
void tournament_finish_write(Request *request, const StoredTournament *stored, int status);
Handler answer_changed_tournament;

FieldReader read_by_seat; /* BySeat */
