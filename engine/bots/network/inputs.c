#include "engine/bots/network/inputs.h"

/* After the outputs come a row for each seat that may have left, then these, then the counters. */
enum {
    FLAG_ALWAYS,
    FLAG_OPENING,
    FLAG_CAPTURES_UNPAIRED,
    FLAG_MUST_CAPTURE,
    FLAG_THREE_DICE,
    FLAG_WAITS_FOR_ALL,
    FLAG_FIXED_DIE, /* and one more for each higher face, up to six */
    FLAG_SEASONS_WITH_SIX_FACES = FLAG_FIXED_DIE + 6,
    FLAGS,
};

/* On the ring no point differs from another, so a seat's rows say only how many counters it has, the size
 * of each stack and how closely it is followed, and how far behind a lone counter each rival stack is. */
enum {
    DISTANCE_BANDS = 3, /* within one die, within two, or further */
    REACH = 2 * MAX_FACES,
    RIVALS_COUNTED = 2,
};

static int flag_row(const Rules *rules, int flag)
{
    return 2 * rules->seats + flag;
}

/* A game with fewer counters is read as one in which the rest are off already, so both have the same rows. */
static int full_set(const Rules *rules)
{
    return rules->counters + rules->counters_left_out;
}

static int rows_of_a_seat(const Rules *rules)
{
    if (inputs_are_by_counter(rules))
        return 2 * full_set(rules) + rules->track_length * INPUT_HEIGHTS;
    return (1 + DISTANCE_BANDS) * rules->counters + REACH;
}

static int first_row_of(const Rules *rules, int order)
{
    return flag_row(rules, FLAGS) + order * rows_of_a_seat(rules);
}

int inputs_rows(const Rules *rules)
{
    return first_row_of(rules, rules->seats);
}

int inputs_row_of_step(const Rules *rules, int order, int step)
{
    return first_row_of(rules, order) + (step ? full_set(rules) + (step - 1) * INPUT_HEIGHTS : 0);
}

int inputs_row_of_opening(const Rules *rules)
{
    return flag_row(rules, FLAG_OPENING);
}

/* On tracks, a seat's place also says where its track lies, so those that have left keep theirs. */
void inputs_order(const Contest *contest, int order[MAX_SEATS])
{
    Seat seat = contest->roller;
    for (int i = 0, next = 0; i < contest->rules.seats; i++, seat = seat_after(&contest->rules, seat)) {
        bool playing = !contest_has_left(contest, seat);
        order[seat] = playing ? next : NONE;
        next += playing || inputs_are_by_counter(&contest->rules);
    }
}

static void add(Inputs *inputs, int row)
{
    inputs->rows[inputs->count++] = (uint16_t)row;
}

static void add_flags(const Rules *rules, const Position *position, Inputs *out)
{
    const bool flags[] = {
        [FLAG_ALWAYS] = true,
        [FLAG_OPENING] = position->opening,
        [FLAG_CAPTURES_UNPAIRED] = rules->capture == CAPTURE_UNPAIRED,
        [FLAG_MUST_CAPTURE] = rules->must_capture,
        [FLAG_THREE_DICE] = rules->dice == 3,
        [FLAG_WAITS_FOR_ALL] = rules->waits_for_all,
    };
    for (int flag = 0; flag < FLAG_FIXED_DIE; flag++)
        if (flags[flag])
            add(out, flag_row(rules, flag));
    if (rules->fixed_die)
        add(out, flag_row(rules, FLAG_FIXED_DIE + rules->fixed_die - 1));
    if (rules->seats > 2 && rules->faces == 6)
        add(out, flag_row(rules, FLAG_SEASONS_WITH_SIX_FACES));
}

static void add_track(const Rules *rules, const uint8_t *counters, Seat seat, int order, Inputs *out)
{
    for (int beneath = 0; beneath < counters[HAND]; beneath++)
        add(out, inputs_row_of_step(rules, order, HAND) + beneath);
    int row = inputs_row_of_step(rules, order, 1);
    for (int step = 1; step <= rules->track_length; step++, row += INPUT_HEIGHTS)
        for (int beneath = 0; beneath < counters[point_of_step(rules, seat, step)]; beneath++)
            add(out, row + inputs_height_on_board(beneath));
    for (int beneath = 0; beneath < rules->counters_left_out + counters[off_point(rules)]; beneath++)
        add(out, row + beneath);
}

typedef struct {
    uint8_t point, seat, count;
} Stack;

static int list_stacks(const Rules *rules, const Position *position, Stack stacks[MAX_POINTS + 1])
{
    uint8_t owners[ROW_SIZE] = {0}, counts[ROW_SIZE] = {0};
    for (Seat seat = 0; seat < rules->seats; seat++) {
        for (int point = 0; point < ROW_SIZE; point++) {
            owners[point] |= position->counters[seat][point] ? (uint8_t)seat : 0;
            counts[point] |= position->counters[seat][point];
        }
    }
    int found = 0;
    for (int point = 1; point <= rules->points; point++) {
        stacks[found] = (Stack){(uint8_t)point, owners[point], counts[point]};
        found += counts[point] > 0;
    }
    return found;
}

static void add_ring(const Rules *rules, const Position *position, const int *order, Inputs *out)
{
    for (Seat seat = 0; seat < rules->seats; seat++)
        if (order[seat] != NONE)
            add(out, first_row_of(rules, order[seat]) + position->counters[seat][position->off]);
    Stack stacks[MAX_POINTS + 1];
    int count = list_stacks(rules, position, stacks);
    for (int i = 0; i < count; i++) {
        const Stack *stack = &stacks[i];
        int sizes = first_row_of(rules, order[stack->seat]) + rules->counters;
        int threats = sizes + DISTANCE_BANDS * rules->counters, band = DISTANCE_BANDS - 1, rivals = 0;
        for (int back = 1; back < count && rivals < (stack->count == 1 ? RIVALS_COUNTED : 1); back++) {
            const Stack *behind = &stacks[i >= back ? i - back : i - back + count];
            int gap = stack->point - behind->point + (i >= back ? 0 : rules->points);
            if (gap > REACH)
                break;
            if (behind->seat == stack->seat)
                continue;
            if (!rivals++)
                band = gap > MAX_FACES;
            if (stack->count == 1)
                add(out, threats + gap - 1);
        }
        add(out, sizes + (stack->count - 1) * DISTANCE_BANDS + band);
    }
}

void inputs_list(const Contest *contest, const Position *position, Inputs *out)
{
    const Rules *rules = &contest->rules;
    int order[MAX_SEATS];
    inputs_order(contest, order);
    out->count = 0;
    add_flags(rules, position, out);
    if (!inputs_are_by_counter(rules)) {
        add(out, rules->seats + contest->leavers.count);
        add_ring(rules, position, order, out);
        return;
    }
    for (Seat seat = 0; seat < rules->seats; seat++) {
        if (order[seat] == NONE)
            add(out, rules->seats + (seat - contest->roller + rules->seats) % rules->seats);
        else
            add_track(rules, position->counters[seat], seat, order[seat], out);
    }
}
