#include "db/games/lists.h"

#include "db/games/filter_sql.h"
#include "db/games/payers.h"
#include "db/store/set_aside.h"

enum { FEW_TABLES = 1000 };

static int collect(Db *db, const char *sql, const Value *values, ListPlace *out, int max)
{
    g_auto(Query) query = query_start(db, sql, values);
    int count = 0;
    while (count < max && query_next(&query))
        out[count++] = (ListPlace){query_int(&query, 0), query_int(&query, 1)};
    return count;
}

/* After the filter's parameters, a page's statement has ?12 the game to start after, ?13 whether the filter
 * asks more than the index answers, ?14 the owner, ?15 whether they must be playing and ?16 the deadline to
 * start after. Unless ?13 is set, no row of `games` is read, so a damaged one hides no other. */
#define ROW_PASSES(game) \
    " AND (NOT ?13 OR EXISTS (SELECT 1 FROM games WHERE number = " game " AND" PASSES_FILTER "))"
#define PUBLIC(index, terms)                                                               \
    "SELECT number, 0 FROM games INDEXED BY " index " WHERE public AND number < ?12" terms \
    " AND (NOT ?13 OR" PASSES_FILTER ") ORDER BY number DESC"
#define OF_MEMBER(index, terms) \
    "SELECT game, 0 FROM members INDEXED BY " index " WHERE game < ?12" terms " ORDER BY game DESC"
#define OF_MEMBER_BY_STATUS(filter, terms)                                       \
    ((filter)->status ? OF_MEMBER("members_by_status", " AND status = ?1" terms) \
                      : OF_MEMBER("members_by_player", terms))
#define IS_PUBLIC " AND EXISTS (SELECT 1 FROM games WHERE number = game AND public AND" PASSES_FILTER ")"

/* Inactive waiting games pile up. Unless the recent ones are many, they are found by age and then sorted, so
 * that the inactive ones are not scanned. */
static const char *open_page(Db *db, const GameFilter *filter)
{
    int64_t recent = sql_int(db,
                             "SELECT count(*) FROM (SELECT 1 FROM games INDEXED BY games_open_by_age WHERE "
                             "open_since > ?1 LIMIT ?2)",
                             VALUES(INT(filter->open_since), INT(FEW_TABLES)));
    return recent < FEW_TABLES ? PUBLIC("games_open_by_age", " AND open_since > ?5")
                               : PUBLIC("games_open", " AND has_open_seat");
}

static const char *public_page(Db *db, const GameFilter *filter)
{
    if (filter->player)
        return OF_MEMBER_BY_STATUS(filter, " AND player = ?3 AND seated" IS_PUBLIC);
    if (filter->folded_title)
        return PUBLIC("games_by_title", " AND folded_title = ?8");
    if (filter->creator)
        return OF_MEMBER_BY_STATUS(filter, " AND player = ?4" IS_PUBLIC);
    if (filter->open_since)
        return open_page(db, filter);
    if (filter->ruleset)
        return filter->status ? PUBLIC("games_listed_by_both", " AND ruleset = ?2 AND status = ?1")
                              : PUBLIC("games_listed_by_ruleset", " AND ruleset = ?2");
    return filter->status ? PUBLIC("games_listed_by_status", " AND status = ?1") : PUBLIC("games_listed", "");
}

static const char *page(Db *db, const ListQuery *list)
{
    if (list->kind == LIST_PUBLIC)
        return public_page(db, &list->filter);
    if (list->kind == LIST_MINE)
        return OF_MEMBER_BY_STATUS(&list->filter,
                                   " AND player = ?14 AND NOT (?15 AND has_left)" ROW_PASSES("game"));
    if (list->kind == LIST_IMPORTED)
        return "SELECT game, 0 FROM imports WHERE player = ?14 AND game < ?12 AND (?1 IS NULL OR ?1 = "
               "'finished')" ROW_PASSES("game") " ORDER BY game DESC";
    return "SELECT number, deadline FROM games INDEXED BY games_inbox"
           " WHERE waits_for = ?14 AND (deadline, number) > (?16, ?12) AND (?1 IS NULL OR ?1 = 'active')"
           " AND (NOT ?13 OR" PASSES_FILTER ") ORDER BY deadline, number";
}

int lists_page(Db *db, const ListQuery *list, ListPlace *out, int max)
{
    const GameFilter *filter = &list->filter;
    bool from_newest = !list->after.game && list->kind != LIST_INBOX;
    bool reads_rows = filter_is_detailed(filter) || (filter->ruleset && list->kind != LIST_PUBLIC);
    return collect(db, page(db, list),
                   VALUES(FILTER_VALUES(filter), INT(from_newest ? INT64_MAX : list->after.game),
                          INT(reads_rows), TEXT(list->owner), INT(list->playing), INT(list->after.deadline)),
                   out, max);
}

bool lists_require_undamaged(Db *db, Fault *fault)
{
    return sql_require_undamaged(db, fault);
}

/* The first after `after` that has a bot to play, going round; NONE if there is none at all. */
static int64_t next_payer(Db *db, int64_t after)
{
    static const char sql[] = "SELECT payer + 1 FROM games INDEXED BY games_bots_by_payer"
                              " WHERE bot_due IS NOT NULL AND payer > ?1 ORDER BY payer";
    int64_t next = sql_int(db, sql, VALUES(INT(after)));
    return (next ? next : sql_int(db, sql, VALUES(INT(NONE)))) - 1;
}

int lists_bots_due(Db *db, bool slow, int64_t *served, ListPlace *out, int max)
{
    int count = 0;
    int64_t first = next_payer(db, *served), payer = first;
    while (payer != NONE && count < max) {
        if (!payers_is_paused(payer))
            count += collect(db,
                             "SELECT number, 0 FROM games INDEXED BY games_bots_by_payer WHERE payer = ?1"
                             " AND bot_due >= ?2 AND bot_due < ?3 AND" NOT_SET_ASIDE " ORDER BY bot_due",
                             VALUES(INT(payer), INT(slow * SLOW_BOT_QUEUE), INT((slow + 1) * SLOW_BOT_QUEUE)),
                             out + count, max - count);
        *served = payer;
        payer = next_payer(db, payer);
        if (payer == first)
            break;
    }
    return count;
}

int lists_reminders_due(Db *db, Millis now, ListPlace *out, int max)
{
    return collect(
        db, "SELECT number, 0 FROM games INDEXED BY games_reminders WHERE remind_at <= ?1 AND" NOT_SET_ASIDE,
        VALUES(INT(now)), out, max);
}

int lists_overdue(Db *db, Millis now, Uptime uptime, ListPlace *out, int max)
{
    return collect(
        db,
        "SELECT number, deadline FROM games INDEXED BY games_clocks WHERE waits_for IS NOT NULL"
        " AND turn_seconds IS NOT NULL AND deadline <= ?1 AND turn_seconds * 1000 <= ?2 AND" NOT_SET_ASIDE,
        VALUES(INT(now), INT(uptime_max_turn_limit(uptime))), out, max);
}
