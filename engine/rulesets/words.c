#include "engine/rulesets/words.h"

#include <stdlib.h>

static const char *spelled(int number)
{
    static const char *const NUMBERS[MAX_COUNTERS + 1] = {
        "no",   "one", "two",    "three",  "four",     "five",     "six",     "seven",   "eight",
        "nine", "ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen",
    };
    return NUMBERS[number];
}

static void write_winning(const Rules *rules, Buffer *out)
{
    const char *counters = spelled(rules->counters);
    if (rules->pairs_to_win)
        buffer_printf(out, "To win, be the first to have a pair of your counters on each of %s points.",
                      spelled(rules->pairs_to_win));
    else if (rules->captures_for_good)
        buffer_add_text(
            out, "To win, be the last with a counter on the board. Whoever loses their last one is out.");
    else if (rules->piles)
        buffer_printf(out, "To win, lower your %s piles and then be the first to bear off all %s counters.",
                      spelled(rules->track_length), counters);
    else if (rules->going_off == OFF_PAST_END)
        buffer_printf(out, "To win, be the first to get all %s of your counters to the opposite season.",
                      counters);
    else
        buffer_printf(
            out,
            "To win, bring all %s of your counters home, to the last %s points of your way, and be the "
            "first to bear them off.",
            counters, spelled(rules->home_length));
}

static void write_sudden_loss(const Rules *rules, Buffer *out)
{
    if (rules->barata)
        buffer_printf(
            out,
            "Beware of barata: you lose at once if a capture leaves you with more counters in hand than "
            "there are points, among your first %s, free of your own counters. Keep those points clear.",
            spelled(rules->faces));
    if (rules->failing)
        buffer_add_text(out,
                        "Beware of failing: you lose at once if you throw dice that you have no way to play "
                        "in full. One blocked die is enough.");
}

/* Such as "1 to 6, then 19 to 24". */
static void write_track(const Rules *rules, Seat seat, Buffer *out)
{
    const uint8_t *track = rules->seat[seat].track;
    for (int first = 0, last = 0; first < rules->track_length; first = ++last) {
        while (last + 1 < rules->track_length && abs(track[last + 1] - track[last]) == 1)
            last++;
        buffer_printf(out, "%s%d to %d", first ? ", then " : "", track[first], track[last]);
    }
}

static bool track_is_shared(const Rules *rules)
{
    return point_of_step(rules, 0, 1) == point_of_step(rules, 1, 1);
}

static void write_direction(const Ruleset *ruleset, const Rules *rules, Buffer *out)
{
    const char *sense = ruleset->clockwise ? "clockwise" : "anticlockwise";
    if (rules->travel == TRAVEL_ROUND) {
        buffer_printf(out, "Counters go %s round the ring for ever: point 1 follows %d.", sense,
                      rules->points);
        return;
    }
    if (rules->seats > 2) {
        buffer_printf(
            out, "Everyone goes %s. Your way begins at the start of your own season and is %d points long%s.",
            sense, rules->track_length, rules->home_length ? ": it ends with the opposite season" : "");
        return;
    }
    bool travels = rules->travel == TRAVEL_ONWARD;
    if (track_is_shared(rules)) {
        if (travels)
            buffer_printf(out, "Both players go %s, over points ", sense);
        else
            buffer_add_text(out, "Both players use points ");
        write_track(rules, 0, out);
    }
    for (Seat seat = 0; !track_is_shared(rules) && seat < rules->seats; seat++) {
        buffer_printf(out, "%s%s %s points ", seat ? "; " : "", rules->seat[seat].label,
                      travels ? "goes over" : "has");
        write_track(rules, seat, out);
    }
    buffer_add_text(out, travels ? "." : ". Counters never move along.");
}

/* Such as "8 on point 7, 4 on 11 and 3 on 12". */
static void write_stacks(const Rules *rules, const Start *start, Seat seat, Buffer *out)
{
    int placed = 0;
    for (int step = 1; step <= rules->track_length; step++) {
        int count = start->on_step[step];
        if (!count)
            continue;
        const char *lead = !placed ? "" : placed + count == rules->counters ? " and " : ", ";
        buffer_printf(out, "%s%d on %s%d", lead, count, placed ? "" : "point ",
                      point_of_step(rules, seat, step));
        placed += count;
    }
}

static void write_start(const Rules *rules, Buffer *out)
{
    const char *counters = spelled(rules->counters);
    if (!rules->start) {
        buffer_printf(out, "You start with all %s counters in your hand.", counters);
    } else if (rules->piles) {
        buffer_add_text(out, "Each of your points starts with a pile of two, one on top of the other.");
    } else if (rules->seats > 2) {
        buffer_printf(out, "You start with all %s counters on the first point of your own side.", counters);
    } else if (rules->beginners_start) { /* such games have a shared track */
        buffer_add_text(out, "Whoever begins starts with ");
        write_stacks(rules, rules->beginners_start, 0, out);
        buffer_add_text(out, "; the other with ");
        write_stacks(rules, rules->start, 1, out);
        buffer_add_text(out, ".");
    } else {
        for (Seat seat = 0; seat < rules->seats; seat++) {
            buffer_printf(out, seat ? "; %s with " : "%s starts with ", rules->seat[seat].label);
            write_stacks(rules, rules->start, seat, out);
        }
        buffer_add_text(out, ".");
    }
    buffer_printf(out, " %s one die, and the highest begins%s.",
                  rules->seats > 2 ? "Everyone throws" : "Both throw",
                  rules->seats > 2 ? "; then the turn passes to the right" : "");
}

static void write_use_of_a_die(const Rules *rules, Buffer *out)
{
    if (rules->piles)
        buffer_add_text(out,
                        " Each lowers the top counter of the pile with its number, counting from the outer "
                        "edge. Once all your piles are down, a die bears a counter off from the point with "
                        "its number, and from no other.");
    else if (rules->travel == TRAVEL_NONE)
        buffer_add_text(out, " Each puts a counter from your hand on the point that it shows.");
    else
        buffer_add_text(
            out, " Each carries one counter that many points onward, and one counter may take several.");
    if (rules->travel == TRAVEL_ONWARD && rules_have_hand(rules))
        buffer_add_text(out,
                        " A counter in your hand must come in before any other moves: a 3 enters it on the "
                        "third point of your way.");
    if (rules->has_opening)
        buffer_add_text(out, " At the start, nobody moves onward until every hand has been emptied.");
}

static void write_turn(const Rules *rules, Buffer *out)
{
    buffer_printf(out, "Throw %s %s-sided dice", spelled(dice_thrown(rules)), spelled(rules->faces));
    if (rules->fixed_die)
        buffer_printf(out, ", and add a third that always shows %d", rules->fixed_die);
    buffer_add_text(out, ". Play them one at a time, in any order.");
    write_use_of_a_die(rules, out);
}

static void write_meeting(const Rules *rules, Buffer *out)
{
    static const char *const CAPTURING[] = {
        [CAPTURE_SINGLE] =
            "Two or more of a rival's counters close a point to you. A lone one is captured by "
            "landing on it",
        [CAPTURE_ODD_STACK] =
            "An even number of a rival's counters closes a point to you. Land on an odd number "
            "and the whole stack is captured",
        [CAPTURE_UNPAIRED] =
            "An even number of a rival's counters closes a point to you. Land on an odd number "
            "and the pairs stay, but the odd counter is captured",
    };
    if (rules->piles)
        return;
    if (rules->capture == CAPTURE_NONE)
        buffer_add_text(out, "Nothing is ever captured, and even one rival counter closes its point to you.");
    else
        buffer_printf(out, "%s, and %s.", CAPTURING[rules->capture],
                      rules->captures_for_good ? "is out of the game" : "goes back to its owner's hand");
    if (rules->stack_limit)
        buffer_add_text(out, " Your own pair closes its point to you too.");
    if (rules->must_capture)
        buffer_add_text(out, " If a die can capture, you have to capture.");
    if (rules->single_until)
        buffer_printf(
            out,
            " On the first %s points of your way you may not land on your own counter, so a 1 cannot "
            "enter while any of your starting pile remains.",
            spelled(rules->single_until));
}

static void write_duties(const Rules *rules, Buffer *out)
{
    if (rules->failing)
        buffer_add_text(out, "If there is a way to play the whole throw, you must play it that way.");
    else if (rules->greatest_play)
        buffer_add_text(out,
                        "You must play as many pips as any order of moves would let you, and lose the rest.");
    else if (!rules->passes_dice)
        buffer_add_text(out, "You must play a die if you can, and lose it if you cannot.");
    else
        buffer_printf(
            out,
            "You must play a die if you can. Dice that you cannot use go to %s, who must use them, at no "
            "cost to their own turn.",
            rules->seats > 2 ? "the next player able to" : "your rival");
    if (rules->throws_again)
        buffer_printf(out, " If %s dice show the same number, play them as usual and then throw again.",
                      rules->dice == 2 ? "both" : "all three");
    else
        buffer_add_text(out, " Equal dice earn nothing extra.");
}

static void write_going_off(const Rules *rules, Buffer *out)
{
    if (rules->going_off == OFF_PAST_END)
        buffer_add_text(out,
                        "A counter that reaches or passes the opposite season leaves the board at once.");
    if (rules->going_off == OFF_FROM_HOME)
        buffer_printf(
            out,
            "You may bear off while %s counters are all home. An exact die takes any counter just past "
            "the last point; a larger die takes only the one furthest back.",
            rules->waits_for_all ? "every player's" : "your");
}

static void write_ranking(const Rules *rules, Buffer *out)
{
    buffer_add_text(out, "The game ends as soon as someone wins, ");
    if (rules->seats == 2)
        buffer_add_text(out, "and the other ranks second.");
    else if (rules->captures_for_good)
        buffer_add_text(out, "and the others rank by how long they lasted.");
    else if (rules->ranks_by_distance)
        buffer_add_text(out, "and the others rank by how little they had left to go.");
    else
        buffer_add_text(out, "and the others rank in turn order after the winner.");
    /* Other games have the rule too, but play cannot lead to it there. */
    if (rules->manna && rules->single_until)
        buffer_add_text(out, " If neither player could move with any number, it is manna: a draw.");
}

static void end_paragraph(Buffer *out)
{
    if (out->bytes[out->size - 1] != '\n')
        buffer_add_text(out, "\n");
}

void words_write_rules(const Variant *variant, Buffer *out)
{
    static void (*const REST[])(const Rules *, Buffer *) = {
        write_start, write_turn, write_meeting, write_duties, write_going_off, write_ranking, NULL,
    };
    Rules rules = variant_rules(variant);
    write_winning(&rules, out);
    end_paragraph(out);
    write_sudden_loss(&rules, out);
    end_paragraph(out);
    write_direction(variant->ruleset, &rules, out);
    end_paragraph(out);
    for (int i = 0; REST[i]; i++) {
        REST[i](&rules, out);
        end_paragraph(out);
    }
    if (variant->ruleset->reconstruction)
        buffer_add_text(out,
                        "This is a reconstruction: the book pictures the game, but gives no rules for it.\n");
}
