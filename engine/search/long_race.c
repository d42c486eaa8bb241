/* The best play of three dice is the best first move followed by the best play of the other two, so each home
 * remembers where one die and two dice take it. */
#include "engine/search/long_race.h"

#include "engine/base/memory.h"
#include "engine/search/register.h"

#include <stdlib.h>

enum {
    MOST_HOMES = 1 << 16,
    TURNS = 24, /* a seat all but never needs more */
    SMALL_THROWS = MAX_FACES + MAX_FACES * (MAX_FACES + 1) / 2,
    FINISHED = 0,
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
    int faces;
    Beginnings of_small[SMALL_THROWS], of_throw[MAX_THROWS];
    Register homes; /* of Outlook */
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

LongRaces *long_races_new(const Throws *throws, int faces)
{
    LongRaces *races = allocate_zeroed(sizeof *races);
    *races = (LongRaces){throws, faces, .homes = {sizeof(Outlook)}};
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
    free(races);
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
    races->full |= races->homes.count == MOST_HOMES;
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

bool long_race_chances(LongRaces *races, const Home *homes, int count, double *chances)
{
    int numbers[MAX_SEATS];
    double unfinished[MAX_SEATS], total = 0;
    for (int i = 0; i < count; i++) {
        numbers[i] = work_out(races, homes[i]);
        unfinished[i] = 1;
        chances[i] = 0;
    }
    if (races->full)
        return false;
    for (int turns = 1; turns < TURNS; turns++) {
        for (int i = 0; i < count; i++) {
            double finishes = outlook(races, numbers[i])->takes[turns], first = finishes;
            for (int other = 0; other < count; other++)
                first *= other == i ? 1 : unfinished[other];
            unfinished[i] = unfinished[i] > finishes ? unfinished[i] - finishes : 0;
            chances[i] += first;
            total += first;
        }
    }
    for (int i = 0; i < count; i++)
        chances[i] /= total;
    return true;
}
