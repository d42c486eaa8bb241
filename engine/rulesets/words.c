#include "engine/rulesets/words.h"

#include "base/message.h"

#include <stdlib.h>

typedef struct {
    char text[ID_SIZE];
} Word;

/* The text so far, and its language. */
typedef struct {
    const Language *language;
    GString *text;
} Prose;

static Word spelled(const Prose *out, int number)
{
    static const char *const ids[MAX_COUNTERS + 1] = {
        "number_0",  "number_1",  "number_2",  "number_3",  "number_4",  "number_5",
        "number_6",  "number_7",  "number_8",  "number_9",  "number_10", "number_11",
        "number_12", "number_13", "number_14", "number_15", "number_16", "number_17"};
    g_autoptr(GString) text = g_string_new("");
    message_write(out->language, MESSAGE(ids[number]), text);
    Word word;
    text_copy(word.text, sizeof word.text, text->str);
    return word;
}

static void add(const Prose *out, Message sentence)
{
    if (out->text->len && out->text->str[out->text->len - 1] != '\n')
        g_string_append_c(out->text, ' ');
    message_write(out->language, sentence, out->text);
}

/* Three seats do not keep to the seasons, and none lies opposite another. */
static bool is_in_thirds(const Rules *rules)
{
    return rules->seats == 3;
}

static void write_winning(const Rules *rules, const Prose *out)
{
    Word counters = spelled(out, rules->counters);
    if (rules->pairs_to_win)
        add(out, MESSAGE("rules_win_by_pairs", ARG_TEXT("points", spelled(out, rules->pairs_to_win).text)));
    else if (rules->captures_for_good)
        add(out, MESSAGE("rules_win_as_last"));
    else if (rules->piles)
        add(out, MESSAGE("rules_win_by_piles", ARG_TEXT("piles", spelled(out, rules->track_length).text),
                         ARG_TEXT("counters", counters.text)));
    else if (rules->going_off == OFF_PAST_END)
        add(out, MESSAGE(is_in_thirds(rules) ? "rules_win_by_passing_end" : "rules_win_by_reaching_end",
                         ARG_TEXT("counters", counters.text)));
    else
        add(out, MESSAGE("rules_win_by_bearing_off", ARG_TEXT("counters", counters.text),
                         ARG_TEXT("points", spelled(out, rules->home_length).text)));
}

static void write_sudden_loss(const Rules *rules, const Prose *out)
{
    if (rules->barata)
        add(out, MESSAGE("rules_barata", ARG_TEXT("points", spelled(out, rules->faces).text)));
    if (rules->failing)
        add(out, MESSAGE("rules_failing"));
}

/* Such as "1 to 6, then 19 to 24". */
static GString *list_track(const Prose *out, const Rules *rules, Seat seat)
{
    GString *list = g_string_new("");
    const uint8_t *track = rules->seat[seat].track;
    for (int first = 0, last = 0; first < rules->track_length; first = ++last) {
        while (last + 1 < rules->track_length && abs(track[last + 1] - track[last]) == 1)
            last++;
        message_write(out->language,
                      MESSAGE(first ? "list_next_range" : "list_first_range", ARG_INT("from", track[first]),
                              ARG_INT("to", track[last])),
                      list);
    }
    return list;
}

static const char *direction_id(const Ruleset *ruleset, const Rules *rules)
{
    bool clockwise = ruleset->clockwise, travels = rules->travel == TRAVEL_ONWARD;
    if (rules->travel == TRAVEL_ROUND)
        return clockwise ? "rules_ring_clockwise" : "rules_ring_anticlockwise";
    if (rules->seats > 2 && rules->home_length)
        return clockwise ? "rules_seasons_home_clockwise" : "rules_seasons_home_anticlockwise";
    if (rules->seats > 2)
        return clockwise ? "rules_seasons_clockwise" : "rules_seasons_anticlockwise";
    if (point_of_step(rules, 0, 1) != point_of_step(rules, 1, 1))
        return travels ? "rules_own_tracks" : "rules_own_points";
    if (!travels)
        return "rules_shared_points";
    return clockwise ? "rules_shared_track_clockwise" : "rules_shared_track_anticlockwise";
}

static void write_thirds(const Rules *rules, const Prose *out)
{
    const SeatTraits *seat = rules->seat;
    const Language *in = out->language;
    add(out,
        MESSAGE(rules->home_length ? "rules_thirds_home" : "rules_thirds",
                ARG_INT("length", rules->track_length), ARG_TEXT("first", translated(in, seat[0].label)),
                ARG_INT("first_point", seat[0].track[0]), ARG_TEXT("second", translated(in, seat[1].label)),
                ARG_INT("second_point", seat[1].track[0]), ARG_TEXT("third", translated(in, seat[2].label)),
                ARG_INT("third_point", seat[2].track[0])));
}

static void write_direction(const Ruleset *ruleset, const Rules *rules, const Prose *out)
{
    g_autoptr(GString) track = list_track(out, rules, 0);
    g_autoptr(GString) rival_track = list_track(out, rules, 1);
    add(out, MESSAGE(direction_id(ruleset, rules), ARG_INT("points", rules->points),
                     ARG_INT("length", rules->track_length), ARG_TEXT("seat", rules->seat[0].label),
                     ARG_TEXT("track", track->str), ARG_TEXT("rival", rules->seat[1].label),
                     ARG_TEXT("rival_track", rival_track->str)));
}

/* Such as "8 on point 7, 4 on 11 and 3 on 12". */
static GString *list_stacks(const Prose *out, const Rules *rules, const Start *start, Seat seat)
{
    GString *list = g_string_new("");
    for (int step = 1, placed = 0; step <= rules->track_length; placed += start->on_step[step++]) {
        int count = start->on_step[step];
        const char *later = placed + count == rules->counters ? "list_last_stack" : "list_next_stack";
        if (count)
            message_write(out->language,
                          MESSAGE(placed ? later : "list_first_stack", ARG_INT("counters", count),
                                  ARG_INT("point", point_of_step(rules, seat, step))),
                          list);
    }
    return list;
}

/* Where the start depends on who begins, the seats share a track. */
static void write_two_starts(const Rules *rules, const Prose *out)
{
    g_autoptr(GString) stacks =
        list_stacks(out, rules, rules->beginners_start ? rules->beginners_start : rules->start, 0);
    g_autoptr(GString) rival_stacks = list_stacks(out, rules, rules->start, 1);
    add(out, MESSAGE(rules->beginners_start ? "rules_start_by_beginner" : "rules_start_by_seat",
                     ARG_TEXT("seat", rules->seat[0].label), ARG_TEXT("stacks", stacks->str),
                     ARG_TEXT("rival", rules->seat[1].label), ARG_TEXT("rival_stacks", rival_stacks->str)));
}

static void write_start(const Rules *rules, const Prose *out)
{
    Word counters = spelled(out, rules->counters);
    if (!rules->start)
        add(out, MESSAGE("rules_start_in_hand", ARG_TEXT("counters", counters.text)));
    else if (rules->piles)
        add(out, MESSAGE("rules_start_in_piles"));
    else if (rules->seats > 2)
        add(out, MESSAGE("rules_start_on_own_side", ARG_TEXT("counters", counters.text)));
    else
        write_two_starts(rules, out);
    add(out, MESSAGE(rules->seats > 2 ? "rules_toss_of_many" : "rules_toss_of_two"));
}

static void write_turn(const Rules *rules, const Prose *out)
{
    add(out, MESSAGE(rules->fixed_die ? "rules_throw_with_fixed_die" : "rules_throw",
                     ARG_TEXT("dice", spelled(out, dice_thrown(rules)).text),
                     ARG_TEXT("faces", spelled(out, rules->faces).text), ARG_INT("fixed", rules->fixed_die)));
    add(out, MESSAGE("rules_dice_in_any_order"));
    if (rules->piles)
        add(out, MESSAGE("rules_die_lowers_pile"));
    else
        add(out, MESSAGE(rules->travel == TRAVEL_NONE ? "rules_die_enters" : "rules_die_moves"));
    if (rules->travel == TRAVEL_ONWARD && rules_have_hand(rules))
        add(out, MESSAGE("rules_hand_first"));
    if (rules->has_opening)
        add(out, MESSAGE("rules_opening"));
}

static void write_meeting(const Rules *rules, const Prose *out)
{
    /* By whether a capture is for good. */
    static const char *const capturing[][2] = {
        [CAPTURE_SINGLE] = {"rules_capture_single", "rules_capture_single_for_good"},
        [CAPTURE_ODD_STACK] = {"rules_capture_odd_stack", "rules_capture_odd_stack_for_good"},
        [CAPTURE_UNPAIRED] = {"rules_capture_unpaired", "rules_capture_unpaired_for_good"},
    };
    if (rules->piles)
        return;
    add(out, MESSAGE(rules->capture == CAPTURE_NONE ? "rules_no_capture"
                                                    : capturing[rules->capture][rules->captures_for_good]));
    if (rules->stack_limit)
        add(out, MESSAGE("rules_own_pair_closes"));
    if (rules->must_capture)
        add(out, MESSAGE("rules_must_capture"));
    if (rules->single_until)
        add(out, MESSAGE("rules_no_doubling", ARG_TEXT("points", spelled(out, rules->single_until).text)));
}

static void write_duties(const Rules *rules, const Prose *out)
{
    if (rules->failing)
        add(out, MESSAGE("rules_whole_throw"));
    else if (rules->greatest_play)
        add(out, MESSAGE("rules_most_pips"));
    else if (!rules->passes_dice)
        add(out, MESSAGE("rules_dice_lapse"));
    else
        add(out, MESSAGE(rules->seats > 2 ? "rules_dice_pass_on" : "rules_dice_pass_to_rival"));
    if (rules->throws_again)
        add(out, MESSAGE(rules->dice == 2 ? "rules_doubles_throw_again" : "rules_triples_throw_again"));
    else
        add(out, MESSAGE("rules_equal_dice"));
}

static void write_going_off(const Rules *rules, const Prose *out)
{
    if (rules->going_off == OFF_PAST_END)
        add(out, MESSAGE(is_in_thirds(rules) ? "rules_off_past_end_of_way" : "rules_off_past_end"));
    if (rules->going_off != OFF_FROM_HOME)
        return;
    add(out,
        MESSAGE(rules->waits_for_all ? "rules_bear_off_when_everyone_home" : "rules_bear_off_when_home"));
    add(out, MESSAGE("rules_bearing_off_dice"));
}

static void write_ranking(const Rules *rules, const Prose *out)
{
    if (rules->seats == 2)
        add(out, MESSAGE("rules_rank_second"));
    else if (rules->captures_for_good)
        add(out, MESSAGE("rules_rank_by_survival"));
    else
        add(out, MESSAGE(rules->ranks_by_distance ? "rules_rank_by_distance" : "rules_rank_in_turn_order"));
    /* Other games have the rule too, but play cannot lead to it there. */
    if (rules->manna && rules->single_until)
        add(out, MESSAGE("rules_manna"));
}

static void end_paragraph(const Prose *out)
{
    if (out->text->str[out->text->len - 1] != '\n')
        g_string_append_c(out->text, '\n');
}

void words_write_rules(const Language *language, const Variant *variant, GString *text)
{
    const Prose *out = &(Prose){language, text};
    static void (*const REST[])(const Rules *, const Prose *) = {
        write_start, write_turn, write_meeting, write_duties, write_going_off, write_ranking, NULL,
    };
    Rules rules = variant_rules(variant);
    write_winning(&rules, out);
    end_paragraph(out);
    write_sudden_loss(&rules, out);
    end_paragraph(out);
    if (is_in_thirds(&rules))
        write_thirds(&rules, out);
    else
        write_direction(variant->ruleset, &rules, out);
    end_paragraph(out);
    for (int i = 0; REST[i]; i++) {
        REST[i](&rules, out);
        end_paragraph(out);
    }
    if (variant->ruleset->reconstruction)
        add(out, MESSAGE("rules_reconstruction"));
    if (variant_has_house_rule(variant))
        add(out, MESSAGE("rules_house"));
    end_paragraph(out);
}
