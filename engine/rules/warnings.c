#include "engine/rules/warnings.h"

const char *const WARNING_NAMES[WARNINGS] = {[WARNING_BARATA] = "barata"};

/* The steps of the attacker's track, as bits, where a capture would cost the rival room to enter. One that is
 * taken from its own entry table frees a step there, and so costs none. */
static uint64_t exposed_steps(const Rules *rules, const Position *position, Seat attacker)
{
    Seat rival = seat_after(rules, attacker);
    uint64_t steps = 0;
    for (int step = 1; step <= rules->track_length; step++) {
        int point = point_of_step(rules, attacker, step);
        if (position->counters[rival][point] == 1 && step_of_point(rules, rival, point) > rules->faces)
            steps |= UINT64_C(1) << step;
    }
    return steps;
}

/* Whether any `dice` numbers let the attacker win. The order of dice is free, so any run of moves is some
 * throw's. Leaves `trial` as it found it. */
static bool could_win_barata(const Rules *rules, Position *trial, Seat attacker, int dice)
{
    int needed = position_room_to_enter(rules, trial, seat_after(rules, attacker)) + 1;
    if (needed <= 0 || needed > dice)
        return needed <= 0;
    uint64_t exposed = exposed_steps(rules, trial, attacker);
    uint64_t reach = (UINT64_C(1) << dice * rules->faces) - 1;
    bool wins = false;
    for (uint8_t die = 1; !wins && die <= rules->faces && __builtin_popcountll(exposed) >= needed; die++) {
        MoveList list;
        moves_list(rules, trial, attacker, (Dice){1, {die}}, &list);
        for (const Move *move = list.moves; !wins && move < list.moves + list.count; move++) {
            /* A counter with nothing in reach cannot capture, nor be in the way of one that can. */
            if (move->from != HAND && !(exposed >> (step_of_point(rules, attacker, move->from) + 1) & reach))
                continue;
            move_shift(rules, trial, attacker, *move, 1);
            wins = could_win_barata(rules, trial, attacker, dice - 1);
            move_shift(rules, trial, attacker, *move, -1);
        }
    }
    return wins;
}

bool warning_applies(Warning warning, const Contest *contest)
{
    const Rules *rules = &contest->rules;
    Position trial = contest->position;
    return warning == WARNING_BARATA && rules->barata && contest_next(contest) == NEXT_ROLL &&
           could_win_barata(rules, &trial, contest->roller, rules->dice);
}
