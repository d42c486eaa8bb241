/* A state is a moment at which a seat must roll, or play one die. Each is met once, depth first, and its
 * value is the mean over its throws or the best of its moves.
 *
 * Play can return to a state, when dice lapse for both seats or counters are captured and enter again. States
 * that can reach one another are found as in Tarjan's algorithm for strongly connected components: they wait
 * on a stack until the first of them is finished, and are then solved together by value iteration. */
#include "engine/bots/search/solver.h"

#include "engine/bots/search/transposition.h"
#include "engine/rules/playout.h"

#include <endian.h>
#include <math.h>
#include <string.h>

enum {
    MAX_STATES_OF_AN_ENDING = 120000,
    MAX_STATES_OF_A_WHOLE_GAME = 1 << 19,
    MAX_DISTANCE = 60, /* that either seat may have left to go, all told */
    LARGEST_ENDING =
        30 * 30, /* the two seats' distances left, multiplied: five counters each, six from off */
};

static const double CONVERGED = 1e-13, EXACT_WITHIN = 1e-9;

/* The chance of the first of the two seats. Where it rests on estimates, the truth lies from `low` to `high`.
 */
typedef struct {
    double value, low, high;
} Value;

typedef struct {
    Value bounds;
    bool known; /* no longer on the stack */
} State;

typedef enum { CHANCE_NODE, MAX_NODE, MIN_NODE } NodeType;

typedef struct {
    int state;
    NodeType type;
    int count, next[MAX_THROWS];
} OpenState;

_Static_assert(MAX_THROWS >= MAX_COUNTERS * MAX_DICE, "there is room for every move");

struct Solver {
    const Throws *throws;
    Evaluator *evaluator;
    Seat seats[2];
    TranspositionTable states;
    GArray *stack; /* of OpenState */
    bool full;
};

Solver *solver_new(const Throws *throws, Evaluator *evaluator)
{
    Solver *solver = g_new0(Solver, 1);
    *solver =
        (Solver){throws, evaluator, .states = {sizeof(State)}, g_array_new(false, false, sizeof(OpenState))};
    return solver;
}

void solver_free(Solver *solver)
{
    transposition_clear(&solver->states);
    g_array_unref(solver->stack);
    g_free(solver);
}

bool solver_accepts(const Contest *contest)
{
    const Rules *rules = &contest->rules;
    if (rules->travel == TRAVEL_NONE)
        return true;
    if (rules->travel != TRAVEL_ONWARD || contest_seats_playing(contest) != 2)
        return false;
    int size = 1;
    for (Seat seat = 0; seat < rules->seats; seat++) {
        if (contest->position.counters[seat][HAND])
            return false;
        int distance = position_distance_left(rules, &contest->position, seat);
        if (distance > MAX_DISTANCE)
            return false;
        size *= contest_has_left(contest, seat) ? 1 : distance;
    }
    return size <= LARGEST_ENDING;
}

/* Where counters never travel, the faces of the dice are interchangeable. So only this matters: for each
 * face, what each seat has on its step and how many dice show it, in any order of the faces. */
static uint64_t key_by_faces(const Contest *contest)
{
    const Rules *rules = &contest->rules;
    const Position *position = &contest->position;
    unsigned shown = dice_key(contest->dice);
    uint8_t faces[MAX_FACES];
    for (int step = 1; step <= rules->track_length; step++) {
        int face = position->counters[0][point_of_step(rules, 0, step)] << 4 |
                   position->counters[1][point_of_step(rules, 1, step)] << 2 | (int)(shown >> 2 * step & 3);
        int place = step - 1;
        for (; place > 0 && faces[place - 1] > face; place--)
            faces[place] = faces[place - 1];
        faces[place] = (uint8_t)face;
    }
    uint64_t key =
        (uint64_t)((position->counters[0][HAND] > 0) << 3 | (position->counters[1][HAND] > 0) << 2 |
                   contest->roller << 1 | contest->holder);
    for (int i = 0; i < rules->track_length; i++)
        key = key << 6 | faces[i];
    return key;
}

/* A 64-bit hash, which among so few states is as good as unique. */
static uint64_t key_by_counters(const Solver *solver, const Contest *contest)
{
    uint64_t key = dice_key(contest->dice) << 8 |
                   (unsigned)(contest->roller << 4 | contest->holder << 1 | contest->throws_again);
    for (int i = 0; i < 2; i++) {
        for (int first = 0; first <= contest->position.off; first += 8) {
            uint64_t counters;
            memcpy(&counters, &contest->position.counters[solver->seats[i]][first], sizeof counters);
            key *= UINT64_C(0x9E3779B97F4A7C15);
            key = (key ^ key >> 32) + le64toh(counters);
        }
    }
    return key;
}

static State *state_numbered(const Solver *solver, int number)
{
    return transposition_record(&solver->states, number);
}

static Value backed_up_value(const Solver *solver, const OpenState *node)
{
    Value bounds = node->type == MIN_NODE ? (Value){1, 1, 1} : (Value){0, 0, 0};
    for (int i = 0; i < node->count; i++) {
        Value next = state_numbered(solver, node->next[i])->bounds;
        if (node->type == CHANCE_NODE) {
            double odds = solver->throws->odds[i];
            bounds = (Value){bounds.value + odds * next.value, bounds.low + odds * next.low,
                             bounds.high + odds * next.high};
        } else {
            bool raises = node->type == MAX_NODE;
            bounds.value = (next.value > bounds.value) == raises ? next.value : bounds.value;
            bounds.low = (next.low > bounds.low) == raises ? next.low : bounds.low;
            bounds.high = (next.high > bounds.high) == raises ? next.high : bounds.high;
        }
    }
    return bounds;
}

/* Solves the states on the stack from `first` on, which depend only on each other and on known ones. */
static void solve_component(Solver *solver, int first)
{
    const OpenState *open = &g_array_index(solver->stack, OpenState, first);
    int count = (int)solver->stack->len - first;
    for (double change = 1; change > CONVERGED;) {
        change = 0;
        for (int place = 0; place < count; place++) {
            Value *bounds = &state_numbered(solver, open[place].state)->bounds, before = *bounds;
            *bounds = backed_up_value(solver, &open[place]);
            change += fabs(bounds->value - before.value) +
                      fabs(bounds->high - bounds->low - before.high + before.low);
        }
        change /= count;
    }
    for (int place = 0; place < count; place++)
        state_numbered(solver, open[place].state)->known = true;
    g_array_set_size(solver->stack, (guint)first);
}

static bool is_won_for(const State *state, NodeType type)
{
    return state->known &&
           (type == MAX_NODE ? state->bounds.low > 1 - CONVERGED : state->bounds.high < CONVERGED);
}

static int visit(Solver *solver, Contest *contest, int *earliest);

static void visit_next(Solver *solver, const Contest *contest, OpenState *here, int *earliest)
{
    MoveList list;
    moves_list(&contest->rules, &contest->position, contest->holder, contest->dice, &list);
    here->type = !list.count ? CHANCE_NODE : contest->holder == solver->seats[0] ? MAX_NODE : MIN_NODE;
    here->count = 0;
    for (int i = 0; i < (list.count ? list.count : solver->throws->count) && !solver->full; i++) {
        Contest next = *contest;
        if (list.count)
            contest_move(&next, list.moves[list.count - 1 - i]); /* those that bear off first */
        else
            contest_roll(&next, solver->throws->dice[i]);
        int number = here->next[here->count++] = visit(solver, &next, earliest);
        if (list.count && is_won_for(state_numbered(solver, number), here->type))
            break;
    }
}

/* Returns the number of the contest's state. States are numbered as they are met, and `earliest` is lowered
 * to that of any open state that this one can reach. */
static int visit(Solver *solver, Contest *contest, int *earliest)
{
    bool whole_game = contest->rules.travel == TRAVEL_NONE, over = playout_settle(contest) == NEXT_FINISH,
         added;
    contest->turn = 1; /* the search may wander for longer than a game can last */
    uint64_t key = over         ? UINT64_MAX - (uint64_t)(contest->winner + 1)
                   : whole_game ? key_by_faces(contest)
                                : key_by_counters(solver, contest);
    int number = transposition_find(&solver->states, key, &added);
    State *state = state_numbered(solver, number);
    solver->full |=
        solver->states.count > (whole_game ? MAX_STATES_OF_A_WHOLE_GAME : MAX_STATES_OF_AN_ENDING);
    if (!added || solver->full) {
        *earliest = !state->known && number < *earliest ? number : *earliest;
        return number;
    }
    const Position *position = &contest->position;
    if (over) {
        double share = contest_share_of_win(contest, solver->seats[0]);
        *state = (State){{share, share, share}, true};
    } else if (!whole_game && !contest->dice.count &&
               position->counters[solver->seats[0]][HAND] + position->counters[solver->seats[1]][HAND]) {
        *state = (State){{evaluate_contest(solver->evaluator, contest).of[solver->seats[0]], 0, 1}, true};
    } else {
        state->bounds = (Value){0.5, 0, 1};
        OpenState here;
        here.state = number;
        int first = (int)solver->stack->len, reached = number + 1;
        visit_next(solver, contest, &here, &reached);
        if (reached > number) {
            *state_numbered(solver, number) = (State){backed_up_value(solver, &here), true};
            return number;
        }
        g_array_append_val(solver->stack, here);
        if (reached == number && !solver->full)
            solve_component(solver, first);
        *earliest = reached < number && reached < *earliest ? reached : *earliest;
    }
    return number;
}

bool solver_chances(Solver *solver, const Contest *contest, Chances *out)
{
    for (Seat seat = 0, found = 0; found < 2; seat++)
        if (!contest_has_left(contest, seat))
            solver->seats[found++] = seat;
    if (solver->full)
        return false;
    Contest start = *contest;
    int earliest = 0;
    Value bounds = state_numbered(solver, visit(solver, &start, &earliest))->bounds;
    *out = (Chances){.exact = bounds.high - bounds.low < EXACT_WITHIN};
    out->of[solver->seats[0]] = bounds.value;
    out->of[solver->seats[1]] = 1 - bounds.value;
    return !solver->full;
}
