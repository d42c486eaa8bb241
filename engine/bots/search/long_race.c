/* The best play of three dice is the best first move followed by the best play of the other two, so each home
 * remembers where one die and two dice take it. */
#include "engine/bots/search/long_race.h"

#include "base/memory.h"
#include "engine/bots/search/register.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_HOMES = 1 << 16,
    TURNS = 24, /* a seat all but never needs more */
    SMALL_THROWS = MAX_FACES + MAX_FACES * (MAX_FACES + 1) / 2,
    FINISHED = 0,
    TABLED_PIPS = 78,     /* the most that a home may have left, to be looked up */
    SAMPLED_TO_PIPS = 50, /* a sample goes on until it has this few, so that it needs only a small table */
    SAMPLES = 4096,
    MARCH_TURNS = 64,
};

typedef struct {
    float mean_turns;
    float takes[TURNS];           /* the chance of needing just so many turns */
    uint16_t after[SMALL_THROWS]; /* the number of the best home that one or two dice can leave */
} Outlook;

/* A way to begin playing some dice: one of them, and the place of the rest among the small throws. */
typedef struct {
    int count;
    struct {
        uint8_t die;
        int8_t rest; /* NONE if there is none */
    } ways[MAX_DICE];
} Beginnings;

struct LongRaces {
    const Throws *throws;
    int faces, home_length;
    Beginnings of_small[SMALL_THROWS], of_throw[MAX_THROWS];
    Register homes; /* of Outlook */
    /* The seat that does not move stays the same while another's plays are compared. */
    March sampled[2];
    double sampled_takes[2][MARCH_TURNS];
    int latest;
    bool full;
};

static int small_throw(Dice dice)
{
    if (dice.count < 2)
        return dice.count ? dice.pips[0] - 1 : NONE;
    int high = dice.pips[dice.pips[1] > dice.pips[0]], low = dice_total(dice) - high;
    return MAX_FACES + high * (high - 1) / 2 + low - 1;
}

static Beginnings beginnings_of(Dice dice)
{
    Beginnings found = {0};
    for (int i = 0; i < dice.count; i++) {
        if (i > 0 && dice.pips[i] == dice.pips[i - 1])
            continue;
        found.ways[found.count].die = dice.pips[i];
        found.ways[found.count++].rest = (int8_t)small_throw(dice_without(dice, dice.pips[i]));
    }
    return found;
}

static Outlook *outlook(const LongRaces *races, int number)
{
    return register_record(&races->homes, number);
}

LongRaces *long_races_new(const Throws *throws, const Rules *rules)
{
    int faces = rules->faces;
    LongRaces *races = g_malloc0(sizeof *races);
    *races = (LongRaces){throws, faces, rules->home_length, .homes = {sizeof(Outlook)}};
    for (int high = 1; high <= faces; high++) {
        for (int low = 0; low <= high; low++) {
            Dice dice = {low ? 2 : 1, {(uint8_t)high, (uint8_t)low}};
            races->of_small[small_throw(dice)] = beginnings_of(dice);
        }
    }
    for (int nth = 0; nth < throws->count; nth++)
        races->of_throw[nth] = beginnings_of(throws->dice[nth]);
    bool added;
    outlook(races, register_find(&races->homes, 0, &added))->takes[0] = 1; /* this is FINISHED */
    return races;
}

void long_races_free(LongRaces *races)
{
    register_clear(&races->homes);
    g_free(races);
}

/* The numbers of the homes that each die can leave. */
typedef struct {
    int count[MAX_FACES + 1];
    int homes[MAX_FACES + 1][MAX_FACES];
} Moves;

static int best_play(const LongRaces *races, const Moves *moves, const Beginnings *beginnings)
{
    int best = FINISHED;
    float least = TURNS * 2;
    for (int way = 0; way < beginnings->count; way++) {
        int die = beginnings->ways[way].die, rest = (int)beginnings->ways[way].rest;
        for (int i = 0; i < moves->count[die]; i++) {
            int end = rest == NONE ? moves->homes[die][i] : outlook(races, moves->homes[die][i])->after[rest];
            float turns = outlook(races, end)->mean_turns;
            best = turns < least ? end : best;
            least = turns < least ? turns : least;
        }
    }
    return best;
}

static int work_out(LongRaces *races, Home home)
{
    bool added;
    races->full |= races->homes.count == MAX_HOMES;
    if (races->full)
        return FINISHED;
    int number = register_find(&races->homes, home, &added);
    if (!added)
        return number;
    Moves moves = {0};
    for (int die = 1; die <= races->faces; die++) {
        Home next[MAX_FACES];
        int count = home_moves(home, die, next);
        /* A die that can bear off is all but never better used. */
        moves.count[die] = home_counters(next[0]) < home_counters(home) ? 1 : count;
        for (int i = 0; i < moves.count[die]; i++)
            moves.homes[die][i] = work_out(races, next[i]);
    }
    Outlook found = {1};
    for (int small = 0; small < SMALL_THROWS; small++)
        found.after[small] = (uint16_t)best_play(races, &moves, &races->of_small[small]);
    float later[TURNS] = {0};
    for (int nth = 0; nth < races->throws->count; nth++) {
        const Outlook *then = outlook(races, best_play(races, &moves, &races->of_throw[nth]));
        float odds = (float)races->throws->odds[nth];
        found.mean_turns += odds * then->mean_turns;
        for (int turns = 0; turns < TURNS; turns++)
            later[turns] += odds * then->takes[turns];
    }
    /* Far tails are dropped, or they would shrink into numbers that processors multiply very slowly. */
    for (int turns = 1; turns < TURNS; turns++)
        found.takes[turns] = later[turns - 1] > 1e-20F ? later[turns - 1] : 0;
    *outlook(races, number) = found;
    return number;
}

static bool is_home_within(const March *march, int home_length, int pips)
{
    return march->rearmost <= home_length && march->pips <= pips;
}

bool long_race_is_tabled(const Rules *rules, const March *march)
{
    return is_home_within(march, rules->home_length, TABLED_PIPS);
}

/* Adds `share` of the turns that a home takes, after those already `spent`. */
static void add_takes(LongRaces *races, const March *march, int spent, double share,
                      double takes[MARCH_TURNS])
{
    const Outlook *rest = outlook(races, work_out(races, march_home(march)));
    for (int turns = 0; turns < TURNS && spent + turns < MARCH_TURNS; turns++)
        takes[spent + turns] += share * rest->takes[turns];
}

/* The throws of the samples are not random, but spread as evenly as can be: in each turn, successive samples
 * step through the throws by a different irrational fraction of the whole. Every position gets the same
 * throws, so that what error remains hardly affects which of two plays is better. */
static void sample(LongRaces *races, const March *start, double takes[MARCH_TURNS])
{
    static const uint8_t PRIMES[] = {2,  3,  5,  7,  11, 13, 17, 19, 23, 29,
                                     31, 37, 41, 43, 47, 53, 59, 61, 67, 71};
    enum { SHARES = 1 << 12 };
    uint8_t throw_at[SHARES];
    double odds_so_far = races->throws->odds[0];
    for (int share = 0, nth = 0; share < SHARES; throw_at[share++] = (uint8_t)nth)
        while (odds_so_far * SHARES < share + 0.5)
            odds_so_far += races->throws->odds[++nth];
    uint32_t strides[MARCH_TURNS];
    for (int turn = 0; turn < MARCH_TURNS; turn++) {
        int lap = 1 + turn / COUNT_OF(PRIMES);
        strides[turn] =
            (uint32_t)(uint64_t)ldexp(sqrt(PRIMES[turn % COUNT_OF(PRIMES)] * (lap > 1 ? 73.0 * lap : 1)), 32);
    }
    for (uint32_t number = 1; number <= SAMPLES; number++) {
        March march = *start;
        int turn = 0;
        for (; turn < MARCH_TURNS && !is_home_within(&march, races->home_length, SAMPLED_TO_PIPS); turn++)
            march_play(&march, races->throws->dice[throw_at[number * strides[turn] >> 20]],
                       races->home_length);
        if (turn < MARCH_TURNS)
            add_takes(races, &march, turn, 1.0 / SAMPLES, takes);
    }
}

static void find_takes(LongRaces *races, const March *march, double takes[MARCH_TURNS])
{
    if (is_home_within(march, races->home_length, TABLED_PIPS)) {
        add_takes(races, march, 0, 1, takes);
        return;
    }
    if (memcmp(races->sampled[races->latest].at, march->at, sizeof march->at) != 0)
        races->latest = !races->latest;
    double *kept = races->sampled_takes[races->latest];
    if (memcmp(races->sampled[races->latest].at, march->at, sizeof march->at) != 0) {
        races->sampled[races->latest] = *march;
        memset(kept, 0, MARCH_TURNS * sizeof *kept);
        sample(races, march, kept);
    }
    memcpy(takes, kept, MARCH_TURNS * sizeof *kept);
}

bool long_race_chances(LongRaces *races, const March *marches, int count, double *chances)
{
    double takes[MAX_SEATS][MARCH_TURNS] = {0}, unfinished[MAX_SEATS], total = 0;
    for (int i = 0; i < count; i++) {
        find_takes(races, &marches[i], takes[i]);
        unfinished[i] = 1;
        chances[i] = 0;
    }
    for (int turns = 1; turns < MARCH_TURNS; turns++) {
        for (int i = 0; i < count; i++) {
            double finishes = takes[i][turns], first = finishes;
            for (int other = 0; other < count; other++)
                first *= other == i ? 1 : unfinished[other];
            unfinished[i] = unfinished[i] > finishes ? unfinished[i] - finishes : 0;
            chances[i] += first;
            total += first;
        }
    }
    for (int i = 0; i < count && total > 0; i++)
        chances[i] /= total;
    return !races->full && total > 0;
}
