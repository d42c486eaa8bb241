#include "tests/engine/fixtures.h"

#include "engine/bots/search/evaluation.h"
#include "engine/bots/training/trainer.h"
#include "engine/rulesets/catalogue.h"

static Trainer *trained(const Ruleset *ruleset, int games, uint64_t seed)
{
    Trainer *trainer = trainer_new(&(Variant){ruleset}, BLOCK_UNITS, games, seed);
    for (int game = 0; game < games; game++)
        trainer_play(trainer);
    return trainer;
}

static void the_same_seed_trains_the_same_weights_and_another_seed_does_not(void **state)
{
    (void)state;
    for (int i = 0; RULESETS[i]; i++) {
        if (i > 0 && RULESETS[i]->rules.travel == TRAVEL_ONWARD)
            continue; /* it has the same kind of inputs as the first */
        Trainer *first = trained(RULESETS[i], 2, 1), *again = trained(RULESETS[i], 2, 1);
        Trainer *other = trained(RULESETS[i], 2, 2);
        size_t size = (size_t)inputs_rows(&RULESETS[i]->rules) * BLOCK_UNITS * sizeof(Weight);
        const Weight *network = trainer_network(first)->weights;
        assert_memory_equal(network, trainer_network(again)->weights, size);
        assert_memory_not_equal(network, trainer_network(other)->weights, size);
        trainer_free(first);
        trainer_free(again);
        trainer_free(other);
    }
}

static double chance_of_first_seat(const Trainer *trainer, const char *position)
{
    Contest contest = fixture_contest(fixture_variant("doze-canes", NULL), position, "56");
    RankedPlay best;
    evaluate_plays(&(Evaluator){*trainer_network(trainer)}, &contest, &best, 1);
    return best.chances.of[0];
}

static void self_play_learns_that_pairs_win_doze_canes(void **state)
{
    (void)state;
    Trainer *trainer = trained(ruleset_find("doze-canes"), 800, 1);
    assert_true(chance_of_first_seat(trainer, "1:2 2:2") > 0.75);
    assert_true(chance_of_first_seat(trainer, "| 1:2 2:2") < 0.35);
    trainer_free(trainer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_seed_trains_the_same_weights_and_another_seed_does_not),
        cmocka_unit_test(self_play_learns_that_pairs_win_doze_canes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
