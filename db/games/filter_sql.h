/* A GameFilter in SQL. It takes the parameters ?1 to ?9, and a statement's own come after. */
#pragma once

#include "db/games/filter.h"
#include "db/sql/query.h"

#define FILTER_VALUES(filter)                                                                               \
    TEXT((filter)->status), TEXT((filter)->ruleset ? (filter)->ruleset->id : NULL), TEXT((filter)->player), \
        TEXT((filter)->creator), INT_UNLESS(0, (filter)->open_since), TEXT((filter)->since),                \
        TEXT((filter)->until), TEXT((filter)->folded_title), TEXT((filter)->reasons)

/* For a row of `games`. The player is left to the statement, which finds their games in `members`. */
#define PASSES_FILTER                                                                                        \
    " (?1 IS NULL OR games.status = ?1) AND (?2 IS NULL OR games.ruleset = ?2)"                              \
    " AND (?4 IS NULL OR creator = ?4) AND (?5 IS NULL OR open_since > ?5)"                                  \
    " AND (?6 IS NULL OR coalesce(dated, created_on) >= ?6) AND (?7 IS NULL OR coalesce(dated, created_on) " \
    "<= ?7)"                                                                                                 \
    " AND (?8 IS NULL OR folded_title = ?8) AND (?9 IS NULL OR instr(?9, ',' || end_reason || ','))"

/* Whether it asks about anything but the status, the ruleset and the player. */
static inline bool filter_is_detailed(const GameFilter *filter)
{
    return filter->creator || filter->open_since || filter->since || filter->until || filter->folded_title ||
           filter->reasons;
}
