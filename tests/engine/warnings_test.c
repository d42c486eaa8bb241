/* The warnings, against trying every play of every throw. */
#include "tests/engine/fixtures.h"

#include "engine/bots/levels/bots.h"
#include "engine/bots/levels/random.h"
#include "engine/bots/search/throws.h"
#include "engine/rules/playout.h"
#include "engine/rules/warnings.h"

typedef struct {
    Contest rolled;
    int fewest_captures; /* of any play that wins by barata, or NONE */
} Baratas;

static bool note_barata(const Play *play, void *context)
{
    Baratas *found = context;
    const Contest *contest = &found->rolled;
    if (!position_is_barata(&contest->rules, &play->position, 1 - contest->holder))
        return true;
    int captures = 0;
    for (int i = 0; i < play->count; i++)
        captures += play->moves[i].captured.count;
    if (found->fewest_captures == NONE || captures < found->fewest_captures)
        found->fewest_captures = captures;
    return true;
}

static int captures_to_barata(const Contest *contest)
{
    Baratas found = {.fewest_captures = NONE};
    Throws throws;
    throws_list(&contest->rules, &throws);
    for (int i = 0; i < throws.count; i++) {
        found.rolled = *contest;
        contest_roll(&found.rolled, throws.dice[i]);
        plays_search(&found.rolled, note_barata, &found);
    }
    return found.fewest_captures;
}

static void barata_is_warned_of_just_when_some_throw_wins_by_it(void **state)
{
    (void)state;
    static const char *const IDS[] = {"emperador", "reencontrat", "diez-casas"};
    enum { GAMES = 4 };
    uint64_t random = 1283;
    int by_captures[MAX_DICE + 1] = {0};
    for (int game = 0; game < GAMES * COUNT_OF(IDS); game++) {
        Variant variant = fixture_variant(IDS[game / GAMES], NULL);
        Rules rules = variant_rules(&variant);
        Position start = position_at_start(&rules, 0);
        Contest contest;
        contest_start(&contest, &rules, &start, 0);
        for (NextAction action; (action = playout_settle(&contest)) != NEXT_FINISH;) {
            int captures = action == NEXT_ROLL ? captures_to_barata(&contest) : NONE;
            assert_int_equal(warning_applies(WARNING_BARATA, &contest), captures != NONE);
            by_captures[MAX(captures, 0)]++;
            Play play;
            if (action == NEXT_ROLL) {
                contest_roll(&contest, random_throw(&random, &rules));
            } else {
                bot_choose(BOT_RANDOM, &contest, &random, &play);
                playout_make(&contest, &play);
            }
        }
    }
    for (int captures = 0; captures <= MAX_DICE; captures++)
        assert_true(by_captures[captures] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(barata_is_warned_of_just_when_some_throw_wins_by_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
