/* A GameFilter in SQL. It takes the parameters ?1 to ?11, and a statement's own come after. */
#pragma once

#include "db/games/filter.h"
#include "db/sql/query.h"

#define FILTER_VALUES(filter)                                                                               \
    TEXT((filter)->status), TEXT((filter)->ruleset ? (filter)->ruleset->id : NULL), TEXT((filter)->player), \
        TEXT((filter)->creator), INT_UNLESS(0, (filter)->open_since), TEXT((filter)->since),                \
        TEXT((filter)->until), TEXT((filter)->folded_title), TEXT((filter)->reasons),                       \
        TEXT((filter)->folded_name), INT((filter)->utc_offset)

#define GAME_DAY "coalesce(dated, date(created_on, ?11 || ' minutes'))"

#define HAS_SUSPENDED_MEMBER                                                        \
    "EXISTS (SELECT 1 FROM members AS m CROSS JOIN players AS p ON p.id = m.player" \
    " WHERE m.game = games.number AND p.suspended)"

/* SQLite runs the query of `players` once for the whole statement. */
#define HAS_NAME                                                                                  \
    "(EXISTS (SELECT 1 FROM members AS m WHERE m.game = games.number AND m.seated"                \
    " AND +m.player IN (SELECT p.id FROM players AS p WHERE fold_for_search(p.name) = ?10))"      \
    " OR EXISTS (SELECT 1 FROM json_each(details, '$.names') WHERE fold_for_search(value) = ?10)" \
    " OR EXISTS (SELECT 1 FROM json_each(labels) WHERE fold_for_search(value) = ?10))"

/* For a row of `games`. The player is left to the statement, which finds their games in `members`. */
#define PASSES_FILTER                                                                                     \
    " (?1 IS NULL OR games.status = ?1) AND (?2 IS NULL OR games.ruleset = ?2)"                           \
    " AND (?4 IS NULL OR creator = ?4) AND (?5 IS NULL OR (open_since > ?5 AND NOT " HAS_SUSPENDED_MEMBER \
    "))"                                                                                                  \
    " AND (?6 IS NULL OR " GAME_DAY " >= ?6) AND (?7 IS NULL OR " GAME_DAY " <= ?7)"                      \
    " AND (?8 IS NULL OR folded_title = ?8) AND (?9 IS NULL OR instr(?9, ',' || end_reason || ','))"      \
    " AND (?10 IS NULL OR " HAS_NAME ")"

/* Whether it asks about anything but the status, the ruleset and the player. */
static inline bool filter_is_detailed(const GameFilter *filter)
{
    return filter->creator || filter->open_since || filter->since || filter->until || filter->folded_title ||
           filter->reasons || filter->folded_name;
}
