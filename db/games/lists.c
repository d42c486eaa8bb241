#include "db/games/lists.h"

#include "db/sql/query.h"
#include "db/store/set_aside.h"
#include "engine/game/game.h"

static int collect(Db *db, const char *sql, const Value *values, ListPlace *out, int most)
{
    Query query = query_start(db, sql, values);
    int count = 0;
    while (count < most && query_next(&query))
        out[count++] = (ListPlace){query_int(&query, 0), query_int(&query, 1)};
    query_end(&query);
    return count;
}

/* Each page's statement has ?1 the game to start after, ?2 the status, ?3 the ruleset, ?4 the player,
 * ?5 whether a seat must be open and ?6 the deadline to start after. */
#define ANY_FILTERS \
    " AND (?2 IS NULL OR games.status = ?2) AND (?3 IS NULL OR ruleset = ?3) AND (NOT ?5 OR has_open_seat)"
#define PUBLIC(index, terms)                                                              \
    "SELECT number, 0 FROM games INDEXED BY " index " WHERE public AND number < ?1" terms \
    " ORDER BY number DESC"
#define OF_MEMBER(index, terms)                                                          \
    "SELECT game, 0 FROM members INDEXED BY " index " CROSS JOIN games ON number = game" \
    " WHERE player = ?4 AND game < ?1" terms " ORDER BY game DESC"
#define WITH_STATUS " AND members.status = ?2"

static const char *public_page(const ListFilter *filter)
{
    bool by_status = filter->status != NONE;
    if (filter->player)
        return by_status ? OF_MEMBER("members_by_status", WITH_STATUS " AND seated AND public" ANY_FILTERS)
                         : OF_MEMBER("members_by_player", " AND seated AND public" ANY_FILTERS);
    if (filter->open)
        return PUBLIC("games_open", " AND has_open_seat" ANY_FILTERS);
    if (filter->ruleset)
        return by_status ? PUBLIC("games_listed_by_both", " AND ruleset = ?3 AND status = ?2")
                         : PUBLIC("games_listed_by_ruleset", " AND ruleset = ?3");
    return by_status ? PUBLIC("games_listed_by_status", " AND status = ?2") : PUBLIC("games_listed", "");
}

static const char *page(const ListFilter *filter)
{
    if (filter->kind == LIST_PUBLIC)
        return public_page(filter);
    if (filter->kind == LIST_INBOX)
        return "SELECT number, deadline FROM games INDEXED BY games_inbox"
               " WHERE waits_for = ?4 AND (deadline, number) > (?6, ?1) AND (?2 IS NULL OR ?2 = 'active')"
               " ORDER BY deadline, number";
    return filter->status != NONE ? OF_MEMBER("members_by_status", WITH_STATUS)
                                  : OF_MEMBER("members_by_player", "");
}

int lists_page(Db *db, const ListFilter *filter, ListPlace *out, int most)
{
    bool from_newest = !filter->after.game && filter->kind != LIST_INBOX;
    return collect(db, page(filter),
                   VALUES(INT(from_newest ? INT64_MAX : filter->after.game),
                          TEXT(filter->status == NONE ? NULL : GAME_STATUS_NAMES[filter->status]),
                          TEXT(filter->ruleset ? filter->ruleset->id : NULL), TEXT(filter->player),
                          INT(filter->open), INT(filter->after.deadline)),
                   out, most);
}

int lists_bots_due(Db *db, bool slow, ListPlace *out, int most)
{
    return collect(db,
                   "SELECT number, 0 FROM games INDEXED BY games_bots WHERE bot_due >= ?1 AND bot_due < ?2 "
                   "AND" NOT_SET_ASIDE " ORDER BY bot_due",
                   VALUES(INT(slow * SLOW_BOT_QUEUE), INT((slow + 1) * SLOW_BOT_QUEUE)), out, most);
}

int lists_reminders_due(Db *db, Millis now, ListPlace *out, int most)
{
    return collect(
        db, "SELECT number, 0 FROM games INDEXED BY games_reminders WHERE remind_at <= ?1 AND" NOT_SET_ASIDE,
        VALUES(INT(now)), out, most);
}

int lists_overdue(Db *db, Millis now, Uptime uptime, ListPlace *out, int most)
{
    return collect(
        db,
        "SELECT number, deadline FROM games INDEXED BY games_clocks WHERE waits_for IS NOT NULL"
        " AND turn_seconds IS NOT NULL AND deadline <= ?1 AND turn_seconds * 1000 <= ?2 AND" NOT_SET_ASIDE,
        VALUES(INT(now), INT(uptime_longest_fair_limit(uptime))), out, most);
}
