/* The best play of three dice is the best first move followed by the best play of the other two, so each home
 * remembers where one die and two dice take it. */
#include "engine/bots/search/long_race.h"

#include "engine/bots/search/transposition.h"

#include <math.h>
#include <string.h>

enum {
    MAX_HOMES = 1 << 16,
    TURNS = 24, /* a seat all but never needs more */
    SMALL_THROWS = MAX_FACES + MAX_FACES * (MAX_FACES + 1) / 2,
    FINISHED = 0,
    TABLED_PIPS = 78,     /* the most that a home may have left, to be looked up */
    SAMPLED_TO_PIPS = 50, /* a sample goes on until it has this few, so that it needs only a small table */
    SAMPLES = 4096,
    MAX_RACE_TURNS = 64,
};

typedef struct {
    float mean_turns;
    float turn_odds[TURNS];       /* the chance of needing just so many turns */
    uint16_t after[SMALL_THROWS]; /* the number of the best home that one or two dice can leave */
} TurnDistribution;

/* A way to begin playing some dice: one of them, and the place of the rest among the small throws. */
typedef struct {
    int count;
    struct {
        uint8_t die;
        int8_t rest; /* NONE if there is none */
    } ways[MAX_DICE];
} FirstDice;

struct LongRaces {
    const Throws *throws;
    int faces, home_length;
    FirstDice of_small[SMALL_THROWS], of_throw[MAX_THROWS];
    TranspositionTable homes; /* of TurnDistribution */
    /* The seat that does not move stays the same while another's plays are compared. */
    RaceSide sampled[2];
    double sampled_odds[2][MAX_RACE_TURNS];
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

static FirstDice first_dice_of(Dice dice)
{
    FirstDice found = {0};
    for (int i = 0; i < dice.count; i++) {
        if (i > 0 && dice.pips[i] == dice.pips[i - 1])
            continue;
        found.ways[found.count].die = dice.pips[i];
        found.ways[found.count++].rest = (int8_t)small_throw(dice_without(dice, dice.pips[i]));
    }
    return found;
}

static TurnDistribution *distribution(const LongRaces *races, int number)
{
    return transposition_record(&races->homes, number);
}

LongRaces *long_races_new(const Throws *throws, const Rules *rules)
{
    int faces = rules->faces;
    LongRaces *races = g_new(LongRaces, 1);
    *races = (LongRaces){throws, faces, rules->home_length, .homes = {sizeof(TurnDistribution)}};
    for (int high = 1; high <= faces; high++) {
        for (int low = 0; low <= high; low++) {
            Dice dice = {low ? 2 : 1, {(uint8_t)high, (uint8_t)low}};
            races->of_small[small_throw(dice)] = first_dice_of(dice);
        }
    }
    for (int nth = 0; nth < throws->count; nth++)
        races->of_throw[nth] = first_dice_of(throws->dice[nth]);
    bool added;
    distribution(races, transposition_find(&races->homes, 0, &added))->turn_odds[0] =
        1; /* this is FINISHED */
    return races;
}

void long_races_free(LongRaces *races)
{
    transposition_clear(&races->homes);
    g_free(races);
}

/* The numbers of the homes that each die can leave. */
typedef struct {
    int count[MAX_FACES + 1];
    int homes[MAX_FACES + 1][MAX_FACES];
} Moves;

static int best_play(const LongRaces *races, const Moves *moves, const FirstDice *first_dice)
{
    int best = FINISHED;
    float least = TURNS * 2;
    for (int way = 0; way < first_dice->count; way++) {
        int die = first_dice->ways[way].die, rest = (int)first_dice->ways[way].rest;
        for (int i = 0; i < moves->count[die]; i++) {
            int end =
                rest == NONE ? moves->homes[die][i] : distribution(races, moves->homes[die][i])->after[rest];
            float turns = distribution(races, end)->mean_turns;
            best = turns < least ? end : best;
            least = MIN(turns, least);
        }
    }
    return best;
}

static int solve_home(LongRaces *races, Home home)
{
    bool added;
    races->full |= races->homes.count == MAX_HOMES;
    if (races->full)
        return FINISHED;
    int number = transposition_find(&races->homes, home, &added);
    if (!added)
        return number;
    Moves moves = {0};
    for (int die = 1; die <= races->faces; die++) {
        Home next[MAX_FACES];
        int count = home_moves(home, die, next);
        /* A die that can bear off is all but never better used. */
        moves.count[die] = home_counters(next[0]) < home_counters(home) ? 1 : count;
        for (int i = 0; i < moves.count[die]; i++)
            moves.homes[die][i] = solve_home(races, next[i]);
    }
    TurnDistribution found = {1};
    for (int small = 0; small < SMALL_THROWS; small++)
        found.after[small] = (uint16_t)best_play(races, &moves, &races->of_small[small]);
    float later[TURNS] = {0};
    for (int nth = 0; nth < races->throws->count; nth++) {
        const TurnDistribution *then = distribution(races, best_play(races, &moves, &races->of_throw[nth]));
        float odds = (float)races->throws->odds[nth];
        found.mean_turns += odds * then->mean_turns;
        for (int turns = 0; turns < TURNS; turns++)
            later[turns] += odds * then->turn_odds[turns];
    }
    /* Far tails are dropped, or they would shrink into numbers that processors multiply very slowly. */
    for (int turns = 1; turns < TURNS; turns++)
        found.turn_odds[turns] = later[turns - 1] > 1e-20F ? later[turns - 1] : 0;
    *distribution(races, number) = found;
    return number;
}

static bool is_home_within(const RaceSide *side, int home_length, int pips)
{
    return side->rearmost <= home_length && side->pips <= pips;
}

bool long_race_is_tabled(const Rules *rules, const RaceSide *side)
{
    return is_home_within(side, rules->home_length, TABLED_PIPS);
}

/* Adds `share` of the turns that a home takes, after those already `spent`. */
static void add_turn_odds(LongRaces *races, const RaceSide *side, int spent, double share,
                          double turn_odds[MAX_RACE_TURNS])
{
    const TurnDistribution *rest = distribution(races, solve_home(races, race_side_home(side)));
    for (int turns = 0; turns < TURNS && spent + turns < MAX_RACE_TURNS; turns++)
        turn_odds[spent + turns] += share * rest->turn_odds[turns];
}

/* The rollouts use quasi-random dice: in each turn, successive samples stride through the throws by a
 * different irrational fraction. Every position gets the same throws, so that what error remains hardly
 * affects which of two plays is better. */
static void roll_out(LongRaces *races, const RaceSide *start, double turn_odds[MAX_RACE_TURNS])
{
    static const uint8_t PRIMES[] = {2,  3,  5,  7,  11, 13, 17, 19, 23, 29,
                                     31, 37, 41, 43, 47, 53, 59, 61, 67, 71};
    enum { SHARES = 1 << 12 };
    uint8_t throw_at[SHARES];
    double odds_so_far = races->throws->odds[0];
    for (int share = 0, nth = 0; share < SHARES; throw_at[share++] = (uint8_t)nth)
        while (odds_so_far * SHARES < share + 0.5)
            odds_so_far += races->throws->odds[++nth];
    uint32_t strides[MAX_RACE_TURNS];
    for (int turn = 0; turn < MAX_RACE_TURNS; turn++) {
        int lap = 1 + turn / COUNT_OF(PRIMES);
        strides[turn] =
            (uint32_t)(uint64_t)ldexp(sqrt(PRIMES[turn % COUNT_OF(PRIMES)] * (lap > 1 ? 73.0 * lap : 1)), 32);
    }
    for (uint32_t number = 1; number <= SAMPLES; number++) {
        RaceSide side = *start;
        int turn = 0;
        for (; turn < MAX_RACE_TURNS && !is_home_within(&side, races->home_length, SAMPLED_TO_PIPS); turn++)
            rollout_play(&side, races->throws->dice[throw_at[number * strides[turn] >> 20]],
                         races->home_length);
        if (turn < MAX_RACE_TURNS)
            add_turn_odds(races, &side, turn, 1.0 / SAMPLES, turn_odds);
    }
}

static void find_turn_odds(LongRaces *races, const RaceSide *side, double turn_odds[MAX_RACE_TURNS])
{
    if (is_home_within(side, races->home_length, TABLED_PIPS)) {
        add_turn_odds(races, side, 0, 1, turn_odds);
        return;
    }
    if (memcmp(races->sampled[races->latest].at, side->at, sizeof side->at) != 0)
        races->latest = !races->latest;
    double *kept = races->sampled_odds[races->latest];
    if (memcmp(races->sampled[races->latest].at, side->at, sizeof side->at) != 0) {
        races->sampled[races->latest] = *side;
        memset(kept, 0, MAX_RACE_TURNS * sizeof *kept);
        roll_out(races, side, kept);
    }
    memcpy(turn_odds, kept, MAX_RACE_TURNS * sizeof *kept);
}

bool long_race_chances(LongRaces *races, const RaceSide *sides, int count, double *chances)
{
    double turn_odds[MAX_SEATS][MAX_RACE_TURNS] = {0}, unfinished[MAX_SEATS], total = 0;
    for (int i = 0; i < count; i++) {
        find_turn_odds(races, &sides[i], turn_odds[i]);
        unfinished[i] = 1;
        chances[i] = 0;
    }
    for (int turns = 1; turns < MAX_RACE_TURNS; turns++) {
        for (int i = 0; i < count; i++) {
            double finishes = turn_odds[i][turns], first = finishes;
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
