#include "db/games/deadlines.h"

Millis deadlines_logged_turn_start(const Game *game)
{
    return game->terms.turn_seconds == NONE ? game->updated_at : game->handed_over_at;
}

Millis deadlines_turn_start(const StoredGame *stored)
{
    return stored->restarted_at ? stored->restarted_at : deadlines_logged_turn_start(&stored->game);
}

static Millis safe_until(const StoredGame *stored)
{
    Millis back_at = stored->back_at[stored->game.contest.holder];
    return back_at ? back_at + DAY : 0;
}

Millis deadlines_turn_end(const StoredGame *stored)
{
    if (game_deadline(&stored->game) == NEVER)
        return NEVER;
    Millis limit = stored->game.terms.turn_seconds * SECOND, usual = deadlines_turn_start(stored) + limit;
    return limit < DAY ? usual : MAX(usual, safe_until(stored));
}

Millis deadlines_claimable_at(const StoredGame *stored, int absent_seconds)
{
    if (!game_is_claimable(&stored->game) || !game_awaits_seat(&stored->game))
        return NEVER;
    return MAX(deadlines_turn_start(stored) + absent_seconds * SECOND, safe_until(stored));
}

Millis deadlines_wait_end(const StoredGame *stored, int absent_seconds)
{
    return MIN(deadlines_turn_end(stored), deadlines_claimable_at(stored, absent_seconds));
}

Millis deadlines_reminder(const StoredGame *stored, int absent_seconds)
{
    int clock = stored->game.terms.turn_seconds;
    Millis end = game_awaited_player(&stored->game) ? deadlines_wait_end(stored, absent_seconds) : NEVER;
    return end == NEVER ? NEVER : end - (clock == NONE ? absent_seconds : clock) * SECOND / 4;
}

Millis deadlines_claimable_after_grace(const StoredGame *stored, int absent_seconds, Uptime uptime,
                                       Millis now)
{
    Millis limit = absent_seconds * SECOND, usual = deadlines_claimable_at(stored, absent_seconds);
    if (limit <= uptime_max_turn_limit(uptime))
        return usual;
    Millis after_outage = MIN(limit, HOUR) - uptime.since_outage;
    Millis grace = MAX(after_outage, limit - uptime.since_clock_step);
    return MAX(usual, now + grace);
}

void deadlines_correct(StoredGame *stored, Uptime uptime, Millis now)
{
    if (!game_awaited_player(&stored->game))
        return;
    Millis present = now + SMALL_CLOCK_JUMP, logged = deadlines_logged_turn_start(&stored->game);
    /* It may have been the restart that was made at a wrong time. */
    if (logged <= present && (stored->restarted_at > present || stored->restarted_at < logged))
        stored->restarted_at = 0;
    if (deadlines_turn_start(stored) > present)
        stored->restarted_at = now;
    if (uptime.since_clock_step == NEVER || deadlines_turn_end(stored) > now)
        return;
    Millis stepped_at = now - uptime.since_clock_step;
    if (deadlines_turn_start(stored) < stepped_at - SMALL_CLOCK_JUMP)
        stored->restarted_at = stepped_at;
}

Millis deadlines_away_until(const StoredGame *stored, Seat seat, Millis now)
{
    return stored->game.status != GAME_FINISHED && stored->back_at[seat] > now ? stored->back_at[seat]
                                                                               : NEVER;
}
