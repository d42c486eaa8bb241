#include "engine/bots/training/starts.h"

#include "engine/bots/levels/random.h"

/* One game in so many. */
enum { ANY_OPTIONS = 2, SCATTERED = 4, SEAT_LEAVES = 10 };

static bool may_stand_on(const Rules *rules, const Position *position, Seat seat, int step)
{
    int point = point_of_step(rules, seat, step), own = position->counters[seat][point];
    for (Seat rival = 0; rival < rules->seats; rival++)
        if (rival != seat && position->counters[rival][point])
            return false;
    if (own && step > 1 && step <= rules->single_until)
        return false;
    return !rules->stack_limit || own < rules->stack_limit;
}

/* Takes a counter from the hand to a step beyond `behind`, unless that is taken. Half of them join a stack if
 * they can, as counters do in play. */
static void place_counter(const Rules *rules, Position *position, Seat seat, int behind, uint64_t *random)
{
    uint8_t *own = position->counters[seat];
    int step, tries = random_below(random, 2) ? 1 : rules->track_length / 2;
    do
        step = behind + 1 + random_below(random, rules->track_length - behind);
    while (--tries && !own[point_of_step(rules, seat, step)]);
    if (own[HAND] && may_stand_on(rules, position, seat, step)) {
        own[HAND]--;
        own[point_of_step(rules, seat, step)]++;
    }
}

static Position scatter_counters(const Rules *rules, uint64_t *random)
{
    Position position = position_all_in_hand(rules);
    int behind[MAX_SEATS] = {0};
    for (Seat seat = 0; seat < rules->seats; seat++) {
        uint8_t *own = position.counters[seat];
        if (rules->going_off != OFF_NEVER || rules->captures_for_good)
            own[position.off] = (uint8_t)random_below(random, rules->counters);
        own[HAND] -= own[position.off];
        if (rules->travel == TRAVEL_ONWARD)
            behind[seat] = random_below(random, rules->track_length);
    }
    int counters = rules->seats * rules->counters;
    for (int tries = random_below(random, (rules->pairs_to_win ? 1 : 5) * counters); tries > 0; tries--) {
        Seat seat = random_below(random, rules->seats);
        place_counter(rules, &position, seat, behind[seat], random);
    }
    return position;
}

/* A seat has either lowered some of its piles, or lowered all and borne some off. */
static Position lower_piles_at_random(const Rules *rules, uint64_t *random)
{
    Position position = position_at_start(rules, 0);
    for (Seat seat = 0; seat < rules->seats; seat++) {
        uint8_t *own = position.counters[seat];
        bool all_lowered = random_below(random, 2);
        for (int step = 1; step <= rules->track_length; step++) {
            uint8_t lowered = all_lowered || random_below(random, 2);
            uint8_t gone = (uint8_t)(all_lowered ? random_below(random, 3) : 0);
            own[HAND] -= lowered;
            own[point_of_step(rules, seat, step)] = (uint8_t)(1 + lowered - gone);
            own[position.off] += gone;
        }
    }
    return position;
}

Position starts_scatter(const Rules *rules, uint64_t *random)
{
    for (;;) {
        Position position =
            rules->piles ? lower_piles_at_random(rules, random) : scatter_counters(rules, random);
        if (!position_find_flaw(rules, &position).kind)
            return position;
    }
}

/* An option that would change the number of seats stays as it is: that takes another network. */
static Rules draw_rules(const Variant *usual, uint64_t *random)
{
    const Ruleset *ruleset = usual->ruleset;
    Variant variant = *usual;
    bool any = random_below(random, ANY_OPTIONS) == 0;
    for (int i = 0; any && ruleset->options[i]; i++) {
        int values = 0;
        while (ruleset->options[i]->values[values])
            values++;
        variant.choices[i] = random_below(random, values);
        if (variant_seats(&variant) != variant_seats(usual))
            variant.choices[i] = usual->choices[i];
    }
    return variant_rules(&variant);
}

void starts_draw(const Variant *usual, uint64_t *random, Contest *out)
{
    Rules rules = draw_rules(usual, random);
    Position position =
        random_below(random, SCATTERED) == 0 ? starts_scatter(&rules, random) : position_at_start(&rules, 0);
    contest_start(out, &rules, &position, 0);
    if (random_below(random, SEAT_LEAVES) != 0)
        return;
    for (int tries = rules.seats - 2; tries > 0; tries--) {
        Seat seat = random_below(random, rules.seats);
        if (!contest_has_left(out, seat) && random_below(random, 3) != 0)
            contest_leave(out, seat);
    }
}
