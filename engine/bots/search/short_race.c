#include "engine/bots/search/short_race.h"

#include "engine/bots/search/transposition.h"

/* The ways to have up to five counters on seven points. */
enum { MAX_HOMES = 792, FINISHED = 0 };

/* What each throw can leave of a home, without dominated results. */
typedef struct {
    GArray *homes;        /* of uint16_t, by number; null until they are needed */
    int ends[MAX_THROWS]; /* where each throw's part of that list ends */
} Choices;

struct ShortRaces {
    const Throws *throws;
    TranspositionTable homes;   /* of Choices */
    double *chances[MAX_HOMES]; /* by the rival, then the roller; one more than the chance, or 0 if unknown */
};

static int number_of(ShortRaces *races, Home home)
{
    bool added;
    int number = transposition_find(&races->homes, home, &added);
    g_assert(number < MAX_HOMES);
    return number;
}

ShortRaces *short_races_new(const Throws *throws)
{
    ShortRaces *races = g_new0(ShortRaces, 1);
    races->throws = throws;
    races->homes = (TranspositionTable){sizeof(Choices)};
    number_of(races, 0); /* so that it is FINISHED */
    return races;
}

void short_races_free(ShortRaces *races)
{
    for (int number = 0; number < races->homes.count; number++) {
        g_clear_pointer(&((Choices *)transposition_record(&races->homes, number))->homes, g_array_unref);
        g_free(races->chances[number]);
    }
    transposition_clear(&races->homes);
    g_free(races);
}

typedef struct {
    int count;
    Home homes[MAX_HOMES];
} Results;

static void keep_unless_dominated(Results *results, Home home)
{
    for (int i = 0; i < results->count; i++)
        if (home_is_no_worse(results->homes[i], home))
            return;
    int kept = 0;
    for (int i = 0; i < results->count; i++)
        if (!home_is_no_worse(home, results->homes[i]))
            results->homes[kept++] = results->homes[i];
    results->homes[kept] = home;
    results->count = kept + 1;
}

static void play_every_way(Home home, Dice dice, Results *results)
{
    if (!dice.count || !home)
        keep_unless_dominated(results, home);
    for (int i = 0; home && i < dice.count; i++) {
        if (i > 0 && dice.pips[i] == dice.pips[i - 1])
            continue;
        Home next[MAX_FACES];
        for (int move = home_moves(home, dice.pips[i], next) - 1; move >= 0; move--)
            play_every_way(next[move], dice_without(dice, dice.pips[i]), results);
    }
}

static const Choices *choices_of(ShortRaces *races, int number)
{
    if (((Choices *)transposition_record(&races->homes, number))->homes)
        return transposition_record(&races->homes, number);
    Choices choices = {g_array_new(false, false, sizeof(uint16_t))};
    for (int nth = 0; nth < races->throws->count; nth++) {
        Results results;
        results.count = 0;
        play_every_way(races->homes.keys[number], races->throws->dice[nth], &results);

        for (int i = 0; i < results.count; i++)
            g_array_append_vals(choices.homes, &(uint16_t){(uint16_t)number_of(races, results.homes[i])}, 1);
        choices.ends[nth] = (int)choices.homes->len;
    }
    Choices *stored = transposition_record(&races->homes, number);
    *stored = choices;
    return stored;
}

static double solve(ShortRaces *races, int roller, int rival);

static inline double chance_of(ShortRaces *races, int roller, int rival)
{
    if (rival == FINISHED)
        return 0;
    const double *known = races->chances[rival];
    return known && known[roller] > 0 ? known[roller] - 1 : solve(races, roller, rival);
}

static double solve(ShortRaces *races, int roller, int rival)
{
    Choices choices = *choices_of(races, roller); /* a copy, since the table may grow */
    double chance = 1;
    for (int nth = 0, i = 0; nth < races->throws->count; nth++) {
        double rivals_least = 1;
        for (; i < choices.ends[nth]; i++) {
            double rivals = chance_of(races, rival, g_array_index(choices.homes, uint16_t, i));
            rivals_least = MIN(rivals, rivals_least);
        }
        chance -= races->throws->odds[nth] * rivals_least;
    }
    if (!races->chances[rival])
        races->chances[rival] = g_malloc0(MAX_HOMES * sizeof(double));
    races->chances[rival][roller] = 1 + chance;
    return races->chances[rival][roller] - 1;
}

double short_race_chance(ShortRaces *races, Home roller, Home rival)
{
    int first = number_of(races, roller);
    return chance_of(races, first, number_of(races, rival));
}
