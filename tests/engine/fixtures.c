#include "tests/engine/fixtures.h"

#include "base/text.h"
#include "engine/bots/levels/bots.h"
#include "engine/bots/levels/random.h"
#include "engine/bots/training/starts.h"
#include "engine/rules/playout.h"
#include "engine/rulesets/catalogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

GString *fixture_file_at(const char *path)
{
    GString *content = g_string_new("");
    FILE *file = fopen(path, "rb");
    char chunk[4096];
    for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        g_string_append_len(content, chunk, (gssize)size);
    assert_true(file && fclose(file) == 0);
    return content;
}

GString *fixture_file(const char *name)
{
    g_autoptr(GString) path = g_string_new("");
    g_string_append_printf(path, "%s/%s", TEST_DATA_DIR, name);
    return fixture_file_at(path->str);
}

int fixture_options_changed(const Variant *variant)
{
    int changed = 0;
    for (int i = 0; i < MAX_OPTIONS; i++)
        changed += variant->choices[i] != 0;
    return changed;
}

static bool next_combination(Variant *variant)
{
    int next = 0;
    if (variant->ruleset) {
        for (int i = 0; variant->ruleset->options[i]; i++) {
            if (variant->ruleset->options[i]->values[++variant->choices[i]])
                return true;
            variant->choices[i] = 0;
        }
        while (RULESETS[next++] != variant->ruleset)
            continue;
    }
    variant->ruleset = RULESETS[next];
    return variant->ruleset != NULL;
}

static bool has_every_last_value(const Variant *variant)
{
    for (int i = 0; variant->ruleset->options[i]; i++)
        if (variant->ruleset->options[i]->values[variant->choices[i] + 1])
            return false;
    return true;
}

bool fixture_next_variant(Variant *variant)
{
    while (next_combination(variant))
        if (!variant_has_house_rule(variant) || fixture_options_changed(variant) == 1 ||
            has_every_last_value(variant))
            return true;
    return false;
}

Variant fixture_variant(const char *ruleset, const char *option)
{
    Variant variant = {ruleset_find(ruleset)};
    assert_non_null(variant.ruleset);
    for (int i = 0; option && variant.ruleset->options[i]; i++) {
        const Option *known = variant.ruleset->options[i];
        if (strncmp(option, known->name, strlen(known->name)) == 0) {
            variant.choices[i] = text_find_word(known->values, option + strlen(known->name) + 1);
            assert_true(variant.choices[i] >= 0);
            option = NULL;
        }
    }
    assert_null(option);
    return variant;
}

Position fixture_position(const Rules *rules, const char *text)
{
    Position position = position_all_in_hand(rules);
    for (Seat seat = 0; *(text += strspn(text, " "));) {
        if (*text == '|') {
            seat++;
            text++;
            continue;
        }
        char *end;
        long point = *text == 'o' ? off_point(rules) : strtol(text, NULL, 10);
        uint8_t count = (uint8_t)strtol(text + strcspn(text, ":") + 1, &end, 10);
        position.counters[seat][HAND] -= count;
        position.counters[seat][point] += count;
        text = end;
    }
    return position;
}

Contest fixture_contest(Variant variant, const char *position, const char *dice)
{
    Rules rules = variant_rules(&variant);
    Position start = fixture_position(&rules, position);
    char why[200];
    if (!!position_find_flaw(&rules, &start).kind)
        fail_msg("position %s", why);
    Contest contest;
    contest_start(&contest, &rules, &start, 0);
    Dice thrown = {0};
    for (; *dice; dice++)
        thrown.pips[thrown.count++] = (uint8_t)(*dice - '0');
    contest_roll(&contest, thrown);
    return contest;
}

static void start_any_way(Contest *contest, const Rules *rules, uint64_t *random)
{
    Seat first = random_below(random, rules->seats);
    Position position =
        random_below(random, 3) ? starts_scatter(rules, random) : position_at_start(rules, first);
    contest_start(contest, rules, &position, first);
    if (rules->seats > 2 && random_below(random, 4) == 0)
        contest_leave(contest, random_below(random, rules->seats));
}

static void visit_variant(const Rules *rules, int count, DecisionVisitor *visit)
{
    enum { TURNS_A_GAME = 40, VISIT_ONE_IN = 4 };
    uint64_t random = 1283;
    Contest contest;
    start_any_way(&contest, rules, &random);
    while (count) {
        NextAction action = playout_settle(&contest);
        if (action == NEXT_FINISH || contest.turn > TURNS_A_GAME) {
            start_any_way(&contest, rules, &random);
        } else if (action == NEXT_ROLL) {
            contest_roll(&contest, random_throw(&random, rules));
        } else {
            if (random_below(&random, VISIT_ONE_IN) == 0) {
                visit(&contest);
                count--;
            }
            Play play;
            bot_choose(BOT_RANDOM, &contest, &random, &play);
            contest_move(&contest, play.moves[0]);
        }
    }
}

void fixture_decisions(int count, DecisionVisitor *visit)
{
    for (Variant variant = {0}; fixture_next_variant(&variant);) {
        Rules rules = variant_rules(&variant);
        visit_variant(&rules, count, visit);
    }
}
