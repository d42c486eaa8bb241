#include "engine/training/starts.h"

#include "engine/bots/chance.h"

/* One game in so many. */
enum { ANY_OPTIONS = 2, SCATTERED = 4, SEAT_LEAVES = 10 };

static bool may_stand_on(const Rules *rules, const Position *position, Seat seat, int point)
{
    for (Seat rival = 0; rival < rules->seats; rival++)
        if (rival != seat && position->counters[rival][point])
            return false;
    return !rules->stack_limit || position->counters[seat][point] < rules->stack_limit;
}

/* Takes a counter from the hand to a place from `rearmost` on, unless that is taken or would win. */
static void strew_counter(const Rules *rules, Position *position, Seat seat, int rearmost, uint64_t *random)
{
    int point = rules->seat[seat].track[rearmost + chance_below(random, rules->track_length - rearmost)];
    if (!may_stand_on(rules, position, seat, point))
        return;
    position->counters[seat][point]++;
    if (position_has_won(rules, position, seat))
        position->counters[seat][point]--;
    else
        position->counters[seat][HAND]--;
}

Position starts_scatter(const Rules *rules, uint64_t *random)
{
    Position position = position_all_in_hand(rules);
    int rearmost[MAX_SEATS] = {0};
    for (Seat seat = 0; seat < rules->seats && rules->going_off != OFF_NEVER; seat++) {
        position.counters[seat][position.off] = (uint8_t)chance_below(random, rules->counters);
        position.counters[seat][HAND] -= position.counters[seat][position.off];
        rearmost[seat] = chance_below(random, rules->track_length);
    }
    for (int tries = chance_below(random, 3 * rules->seats * rules->counters); tries > 0; tries--) {
        Seat seat = chance_below(random, rules->seats);
        if (position.counters[seat][HAND])
            strew_counter(rules, &position, seat, rearmost[seat], random);
    }
    return position;
}

static Rules draw_rules(const Ruleset *ruleset, uint64_t *random)
{
    Variant variant = {ruleset};
    bool any = chance_below(random, ANY_OPTIONS) == 0;
    for (int i = 0; any && ruleset->options[i]; i++) {
        int values = 0;
        while (ruleset->options[i]->values[values])
            values++;
        variant.choices[i] = chance_below(random, values);
    }
    return variant_rules(&variant);
}

void starts_draw(const Ruleset *ruleset, uint64_t *random, Contest *out)
{
    Rules rules = draw_rules(ruleset, random);
    Position position =
        chance_below(random, SCATTERED) == 0 ? starts_scatter(&rules, random) : position_at_start(&rules, 0);
    contest_start(out, &rules, &position, 0);
    if (chance_below(random, SEAT_LEAVES) != 0)
        return;
    for (int tries = rules.seats - 2; tries > 0; tries--) {
        Seat seat = chance_below(random, rules.seats);
        if (!contest_has_left(out, seat) && chance_below(random, 3) != 0)
            contest_leave(out, seat);
    }
}
