#include "db/games/standings.h"

#include "db/games/filter_sql.h"

#include <math.h>
#include <string.h>

static bool is_fair_match(const Game *game)
{
    int people = 0;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        people += game->seats[seat].player[0] && game_first_seat_like(game, seat) == seat;
    return people > 1 && !game->given.seats && game->terms.dice_source == DICE_SERVER;
}

static bool counts(const StoredGame *stored)
{
    const Game *game = &stored->game;
    return game->status == GAME_FINISHED && stored->public && !stored->imported &&
           game->result.reason != END_CANCELLED && game->result.reason != END_ABANDONED &&
           (stored->details.name_count || is_fair_match(game));
}

/* Runs `sql` for each placing, and sets `count` to their number. Returns how many runs selected a true value.
 * Seats come best first, so a person with several keeps the best. In a draw the place is null. */
static int for_each_placing(Db *db, const char *sql, const StoredGame *stored, int *count)
{
    const SeatList *ranking = &stored->game.result.ranking;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    int found = 0;
    for (int i = 0, seats = counts(stored) ? stored->game.contest.rules.seats : 0; i < seats; i++) {
        Seat seat = ranking->count ? ranking->seats[i] : i;
        const char *label = stored->details.name_count ? stored->details.names[seat] : NULL;
        g_autofree char *who = label ? text_fold(label) : g_strdup(stored->game.seats[seat].player);
        if (*who && g_hash_table_add(seen, g_strdup(who)))
            found += (int)sql_int(db, sql,
                                  VALUES(INT(stored->number), TEXT(who), TEXT(label),
                                         INT_UNLESS(0, ranking->count ? i + 1 : 0)));
    }
    *count = (int)g_hash_table_size(seen);
    return found;
}

#define INSERT_TALLIES "INSERT INTO tallies (ruleset, player, played, wins, placed, places)"

/* `sign` is 1 to add the game's stored placings to the sums, and -1 to take them out. */
static void tally(Db *db, const StoredGame *stored, int sign)
{
    sql_run(db,
            INSERT_TALLIES
            " SELECT scope, who, ?2, ?2 * (place IS 1), ?2 * (place IS NOT NULL), ?2 * coalesce(place, 0)"
            " FROM placings, (SELECT '' AS scope UNION ALL SELECT ?3) WHERE game = ?1 AND label IS NULL"
            " ON CONFLICT DO UPDATE SET played = played + excluded.played, wins = wins + excluded.wins,"
            " placed = placed + excluded.placed, places = places + excluded.places",
            VALUES(INT(stored->number), INT(sign), TEXT(stored->game.terms.variant.ruleset->id)));
}

void standings_write(Db *db, const StoredGame *stored)
{
    int count;
    tally(db, stored, -1);
    sql_run(db, "DELETE FROM placings WHERE game = ?1", VALUES(INT(stored->number)));
    for_each_placing(db, "INSERT INTO placings (game, who, label, place) VALUES (?1, ?2, ?3, ?4)", stored,
                     &count);
    if (count)
        tally(db, stored, 1);
}

bool standings_agree(Db *db, const StoredGame *stored)
{
    int count, found = for_each_placing(
                   db, "SELECT 1 FROM placings WHERE game = ?1 AND who = ?2 AND label IS ?3 AND place IS ?4",
                   stored, &count);
    return found == count &&
           sql_int(db, "SELECT count(*) FROM placings WHERE game = ?1", VALUES(INT(stored->number))) == count;
}

#define SUMS \
    "count(*) AS played, sum(place IS 1) AS wins, count(place) AS placed, coalesce(sum(place), 0) AS places"

bool standings_recount(Db *db, G_GNUC_UNUSED void *context, G_GNUC_UNUSED Fault *fault)
{
    sql_run(db, "DELETE FROM tallies", NULL);
    sql_run(db,
            INSERT_TALLIES " SELECT ruleset, who, " SUMS " FROM placings CROSS JOIN games ON number = game"
                           " WHERE label IS NULL AND ruleset IS NOT NULL GROUP BY ruleset, who",
            NULL);
    sql_run(
        db,
        INSERT_TALLIES
        " SELECT '', player, sum(played), sum(wins), sum(placed), sum(places) FROM tallies GROUP BY player",
        NULL);
    return true;
}

#define BEST_FIRST " ORDER BY wins DESC, played, 1.0 * places / placed NULLS LAST"

/* Names from the details count only for one creator, who answers for them. Beside max(), SQLite takes `label`
 * from the latest game. */
#define SUMMED_OVER(source, terms)                                                                        \
    "SELECT iif(label IS NULL, who, NULL), coalesce(label, name), played, wins, placed, places FROM"      \
    " (SELECT who, label, max(number), " SUMS " FROM " source                                             \
    " CROSS JOIN placings ON placings.game = number"                                                      \
    " WHERE" PASSES_FILTER " AND (label IS NULL OR ?4 IS NOT NULL)" terms " GROUP BY who, label IS NULL)" \
    " LEFT JOIN players ON label IS NULL AND id = who WHERE coalesce(label, name) IS NOT NULL" BEST_FIRST \
    ", who LIMIT ?12 OFFSET ?13"
#define GAMES_OF_MEMBER "members INDEXED BY members_by_status CROSS JOIN games ON number = members.game"

static const char *page(const GameFilter *filter)
{
    if (filter->player)
        return SUMMED_OVER(GAMES_OF_MEMBER, " AND player = ?3 AND members.status = 'finished' AND seated");
    if (filter->folded_title)
        return SUMMED_OVER("games INDEXED BY games_by_title", " AND folded_title = ?8");
    if (filter->creator)
        return SUMMED_OVER(GAMES_OF_MEMBER, " AND player = ?4 AND members.status = 'finished'");
    if (filter_is_detailed(filter))
        return SUMMED_OVER("games NOT INDEXED", "");
    return "SELECT player, name, played, wins, placed, places FROM tallies INDEXED BY tallies_ranked"
           " CROSS JOIN players ON id = player WHERE ruleset = coalesce(?2, '') AND played > 0"
           " AND name IS NOT NULL" BEST_FIRST ", player LIMIT ?12 OFFSET ?13";
}

double standing_mean_place(const Standing *standing)
{
    return round(1000.0 * (double)standing->places / standing->placed) / 1000;
}

int standings_page(Db *db, const GameFilter *filter, int64_t skipped, Standing *out, int max)
{
    if (filter->open_since ||
        (filter->status && strcmp(filter->status, GAME_STATUS_NAMES[GAME_FINISHED]) != 0))
        return 0;
    Query query = query_start(db, page(filter), VALUES(FILTER_VALUES(filter), INT(max), INT(skipped)));
    int count = 0;
    for (; query_next(&query); count++) {
        out[count] = (Standing){.games = (int)query_int(&query, 2),
                                .wins = (int)query_int(&query, 3),
                                .placed = (int)query_int(&query, 4),
                                .places = query_int(&query, 5)};
        query_copy_text(&query, 0, out[count].player, ID_SIZE);
        query_copy_text(&query, 1, out[count].name, DETAILS_TEXT_SIZE);
    }
    return count;
}
