#include "engine/game/event.h"

#include <string.h>

const char *const EVENT_NAMES[] = {
    "game_created", "seat_taken", "seat_freed", "game_started",  "dice_rolled", "moved", "dice_passed",
    "dice_lapsed",  "timed_out",  "seat_left",  "game_finished", "taken_back",  NULL,
};
const char *const ACTOR_NAMES[] = {"player", "bot", "auto", NULL};
const char *const LEAVE_REASON_NAMES[] = {"resigned", "timeout", "no_counters", "absent", NULL};
const char *const END_REASON_NAMES[] = {"borne_off", "pairs", "last_seat", "turn_limit", "cancelled",
                                        "barata",    "manna", "failed",    "abandoned",  NULL};
const char *const DICE_SOURCE_NAMES[] = {"server", "manual", NULL};
const char *const ON_TIMEOUT_NAMES[] = {"bot", "forfeit", NULL};
const char *const OFFER_PREFIXES[] = {"me", "invite", "open", "player:", "bot:", NULL};

void turn_of(const Contest *contest, Turn *out)
{
    memset(out, 0, sizeof *out);
    out->number = contest->turn;
    out->roller = contest->roller;
    out->holder = contest->holder;
    out->dice.count = contest->dice.count;
    memcpy(out->dice.pips, contest->dice.pips, contest->dice.count);
}

void event_begin(Event *event, EventType type, Seat seat)
{
    memset(event, 0, sizeof *event);
    event->type = type;
    event->seat = seat;
}

GArray *events_new(void)
{
    return g_array_new(false, false, sizeof(Event));
}
