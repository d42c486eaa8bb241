/* Who organises a tournament, and who has entered it. `by` is the player who asks. The caller has checked
 * what needs an organiser, and ends with tournaments_store. */
#pragma once

#include "db/tournaments/tournaments.h"

bool tournament_require_organiser(const StoredTournament *stored, const char *by, Fault *fault);

/* Refuses one that has finished or been cancelled. */
bool tournament_require_open(const StoredTournament *stored, Fault *fault);

/* Joining and entering again change nothing. */
bool tournament_join(Db *db, StoredTournament *stored, const char *by, const char *code, Fault *fault);
bool tournament_enter(Db *db, StoredTournament *stored, const char *by, const char *code, Fault *fault);

/* For the creator, or for an organiser who leaves. */
bool tournament_dismiss(Db *db, StoredTournament *stored, const char *by, const char *player, Fault *fault);

/* `names` is an array of Entrant that have only a name. */
bool tournament_add_names(Db *db, StoredTournament *stored, const char *by, GArray *names, Fault *fault);

/* `entrant` is one of the tournament's. An entrant who is a player may withdraw themselves. */
bool tournament_change_entrant(Db *db, StoredTournament *stored, const char *by, Entrant *entrant,
                               const Entrant *changed, Fault *fault);
bool tournament_remove_entrant(Db *db, StoredTournament *stored, const char *by, const Entrant *entrant,
                               Fault *fault);

/* For a suspension: withdraws the player from all that have not ended. */
void tournaments_withdraw_player(Db *db, const char *player);

/* The same, and the tournaments that they alone organised lose their texts and their entrants' names. */
void tournaments_erase_player(Db *db, const char *player);
