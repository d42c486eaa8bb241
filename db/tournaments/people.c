#include "db/tournaments/people.h"

#include "db/sql/query.h"
#include "db/store/transaction.h"
#include "db/tournaments/log.h"
#include "system/clock.h"

#include <sodium.h>
#include <string.h>

bool tournament_require_organiser(const StoredTournament *stored, const char *by, Fault *fault)
{
    return tournament_is_organised_by(stored, by) ||
           fail(fault, FAULT_FORBIDDEN, MESSAGE("tournament_needs_organiser"));
}

bool tournament_require_open(const StoredTournament *stored, Fault *fault)
{
    return stored->status < TOURNAMENT_FINISHED ||
           fail(fault, FAULT_GAME_NOT_ACTIVE, MESSAGE("tournament_over"));
}

static bool require_code(const char *code, const char *given, Fault *fault)
{
    return (strlen(given) == strlen(code) && sodium_memcmp(given, code, strlen(code)) == 0) ||
           fail(fault, FAULT_FORBIDDEN, MESSAGE("tournament_wrong_invite"));
}

bool tournament_join(Db *db, StoredTournament *stored, const char *by, const char *code, Fault *fault)
{
    if (tournament_is_organised_by(stored, by))
        return true;
    if (!require_code(stored->organiser_code, code, fault))
        return false;
    if (stored->organiser_count == MAX_ORGANISERS)
        return fail(fault, FAULT_FORBIDDEN,
                    MESSAGE("tournament_too_many_organisers", ARG_INT("max", MAX_ORGANISERS)));
    organisers_add(db, stored, by);
    tournament_log_add(db, stored, (TournamentAct){by, "organiser_joined", .player = by});
    return true;
}

bool tournament_dismiss(Db *db, StoredTournament *stored, const char *by, const char *player, Fault *fault)
{
    const char *creator = stored->organisers[0].id;
    if (strcmp(player, creator) == 0 || (strcmp(by, creator) != 0 && strcmp(by, player) != 0))
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("tournament_cannot_dismiss"));
    if (!tournament_is_organised_by(stored, player))
        return fail(fault, FAULT_NOT_FOUND, MESSAGE("no_such_player"));
    organisers_remove(db, stored, player);
    tournament_log_add(db, stored, (TournamentAct){by, "organiser_removed", .player = player});
    return true;
}

static bool require_room(const StoredTournament *stored, guint more, Fault *fault)
{
    return tournament_require_open(stored, fault) &&
           (stored->state.entrants->len + more <= MAX_ENTRANTS ||
            fail(fault, FAULT_NO_FREE_SEAT, MESSAGE("tournament_full", ARG_INT("max", MAX_ENTRANTS))));
}

static void add_entrant(Db *db, StoredTournament *stored, const char *by, Entrant entrant)
{
    entrants_store(db, stored, &entrant);
    tournament_log_add(db, stored, (TournamentAct){by, "entered", .entrant = entrant.id});
}

bool tournament_enter(Db *db, StoredTournament *stored, const char *by, const char *code, Fault *fault)
{
    if (!stored->online)
        return fail_field(fault, "invite", MESSAGE("tournament_takes_names"));
    if (tournament_entrant_of_player(&stored->state, by))
        return true;
    if (!require_code(stored->entrant_code, code, fault) || !require_room(stored, 1, fault))
        return false;
    Entrant entrant = {0};
    text_copy(entrant.player, ID_SIZE, by);
    add_entrant(db, stored, by, entrant);
    return true;
}

/* The set of its entrants' folded names, but for the one with the id `except`. */
static GHashTable *names_in_use(const Tournament *state, int except)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < state->entrants->len; i++)
        if (entrant_at(state, i)->id != except)
            g_hash_table_add(names, text_fold(entrant_at(state, i)->name));
    return names;
}

static bool claim_name(GHashTable *names, const char *name, Fault *fault)
{
    return g_hash_table_add(names, text_fold(name)) ||
           fail_field(fault, "", MESSAGE("tournament_name_taken", ARG_TEXT("name", name)));
}

bool tournament_add_names(Db *db, StoredTournament *stored, const char *by, GArray *names, Fault *fault)
{
    if (stored->online)
        return fail_field(fault, "names", MESSAGE("tournament_takes_players"));
    if (!require_room(stored, names->len, fault))
        return false;
    g_autoptr(GHashTable) in_use = names_in_use(&stored->state, 0);
    for (guint i = 0; i < names->len; i++)
        if (!claim_name(in_use, g_array_index(names, Entrant, i).name, fault))
            return fail_at_index(fault, (int)i) || fail_within(fault, "names");
    for (guint i = 0; i < names->len; i++)
        add_entrant(db, stored, by, g_array_index(names, Entrant, i));
    return true;
}

bool tournament_change_entrant(Db *db, StoredTournament *stored, const char *by, Entrant *entrant,
                               const Entrant *changed, Fault *fault)
{
    bool renames = strcmp(changed->name, entrant->name) != 0,
         moves = changed->withdrawn != entrant->withdrawn;
    bool withdraws_self = strcmp(entrant->player, by) == 0 && changed->withdrawn;
    if (!withdraws_self && !tournament_require_organiser(stored, by, fault))
        return false;
    if (renames && stored->online)
        return fail_field(fault, "name", MESSAGE("tournament_takes_players"));
    g_autoptr(GHashTable) in_use = names_in_use(&stored->state, entrant->id);
    if (renames && !claim_name(in_use, changed->name, fault))
        return fail_within(fault, "name");
    *entrant = *changed;
    entrants_store(db, stored, entrant);
    transaction_of(db)->changes.text_erased |= renames;
    if (renames)
        tournament_log_add(db, stored, (TournamentAct){by, "renamed", .entrant = entrant->id});
    if (moves)
        tournament_log_add(
            db, stored,
            (TournamentAct){by, entrant->withdrawn ? "withdrawn" : "returned", .entrant = entrant->id});
    return true;
}

bool tournament_remove_entrant(Db *db, StoredTournament *stored, const char *by, const Entrant *entrant,
                               Fault *fault)
{
    if (tournament_has_seated(&stored->state, entrant->id))
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("tournament_entrant_has_played"));
    tournament_log_add(db, stored, (TournamentAct){by, "removed", .entrant = entrant->id});
    entrants_remove(db, stored, entrant);
    transaction_of(db)->changes.text_erased = true;
    return true;
}

#define ENTERED "SELECT tournament FROM entrants WHERE player = ?1"
#define ORGANISED "SELECT tournament FROM organisers WHERE player = ?1"
#define ORGANISED_ALONE \
    ORGANISED " AND (SELECT count(*) FROM organisers AS o WHERE o.tournament = organisers.tournament) = 1"
#define STILL_IN \
    "player = ?1 AND NOT withdrawn AND (SELECT status FROM tournaments WHERE number = tournament) < 2"

/* These are statements over all their tournaments, since loading each would hold up the writer. */
void tournaments_withdraw_player(Db *db, const char *player)
{
    const Value *values = VALUES(TEXT(player), INT(wall_clock()));
    sql_run(db,
            "INSERT INTO tournament_log SELECT tournament,"
            " (SELECT coalesce(max(seq), 0) + 1 FROM tournament_log AS l WHERE l.tournament = "
            "entrants.tournament),"
            " ?2, NULL, 'withdrawn', 0, id, 0, NULL, '' FROM entrants WHERE " STILL_IN,
            values);
    sql_run(db, "UPDATE entrants SET withdrawn = 1 WHERE " STILL_IN, values);
    Query changed = query_start(db,
                                "UPDATE tournaments SET version = version + 1 WHERE number IN (" ENTERED
                                " UNION " ORGANISED ") RETURNING id",
                                values);
    while (query_next(&changed))
        changes_add(&transaction_of(db)->changes, (Update){topic_of_tournament(query_text(&changed, 0))});
}

void tournaments_erase_player(Db *db, const char *player)
{
    const Value *id = VALUES(TEXT(player));
    tournaments_withdraw_player(db, player);
    sql_run(db,
            "UPDATE tournaments SET title = '', place = '', date = '' WHERE number IN (" ORGANISED_ALONE ")",
            id);
    sql_run(db, "UPDATE entrants SET name = NULL WHERE tournament IN (" ORGANISED_ALONE ")", id);
    sql_run(db, "DELETE FROM organisers WHERE player = ?1", id);
}
