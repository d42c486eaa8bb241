/* Whole games through commands and events: whatever is decided can be replayed, stored and audited. */
#include "base/memory.h"
#include "engine/commands/decide.h"
#include "engine/commands/replay.h"
#include "engine/formats/archive/audit.h"
#include "engine/formats/archive/reader.h"
#include "engine/formats/record/chain.h"
#include "engine/formats/record/snapshot.h"
#include "engine/formats/score_sheet/score_sheet.h"
#include "engine/game/dice.h"
#include "tests/engine/fixtures.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Game game;
    GArray *events;
    Digest secret;
    Millis now;
} Table;

static bool decide(Table *table, const Command *command, Fault *fault)
{
    return game_decide(&table->game, command, &table->secret, table->now, table->events, fault);
}

static void must(Table *table, Command command)
{
    Fault fault = {0};
    if (!decide(table, &command, &fault))
        fail_msg("refused: %s", fault_text(&fault).text);
}

/* Ana creates the game, and Beto takes seat 1. Seat 3 is a bot's, and any others are Ana's. */
static Table begin(Variant variant, uint8_t seed, bool autoplay, int on_timeout)
{
    Table table = {.secret = {true, {seed}}, .now = HOUR, .events = events_new()};
    Command create = command_new(COMMAND_CREATE, "ana");
    create.setup = (Setup){
        "game",
        {"ana", variant, variant.ruleset->version, DICE_SERVER, dice_commitment(&table.secret), NONE,
         autoplay, 60, on_timeout},
        {variant_seats(&variant), {{OFFER_ME}, {OFFER_OPEN}, {OFFER_ME}, {OFFER_BOT, BOT_RANDOM}}},
    };
    must(&table, create);
    Command join = command_new(COMMAND_TAKE_SEAT, "beto");
    text_copy(join.entropy, ENTROPY_SIZE, "c0ffee");
    must(&table, join);
    return table;
}

/* Mostly a roll or one move; now and then a timeout, and rarely a resignation. */
static void give_random_command(Table *table, unsigned short seed[3])
{
    const Contest *contest = &table->game.contest;
    const char *player = table->game.seats[contest->holder].player;
    long chance = *player ? nrand48(seed) % 1000 : 999;
    Command command = command_new(contest->dice.count ? COMMAND_MOVE : COMMAND_ROLL, player);
    if (chance < 20) {
        table->now = game_deadline(&table->game);
        command = command_new(COMMAND_TIME_OUT, "");
    } else if (chance < 22) {
        command.kind = COMMAND_RESIGN;
        command.seat = contest->holder;
    } else if (contest->dice.count) {
        MoveList legal;
        moves_list(&contest->rules, &contest->position, contest->holder, contest->dice, &legal);
        command.moves = (AskedMoves){1, {legal.moves[nrand48(seed) % legal.count]}};
    }
    must(table, command);
}

static void assert_same_game(const Game *one, const Game *other)
{
    Snapshot first, second;
    snapshot_write(one, &first);
    snapshot_write(other, &second);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
}

/* The live game goes through a snapshot after every command, as it does in the server. */
static void play_out(Table *table, unsigned short seed[3])
{
    while (table->game.status == GAME_ACTIVE) {
        give_random_command(table, seed);
        Snapshot snapshot;
        snapshot_write(&table->game, &snapshot);
        assert_true(snapshot_read(snapshot.bytes, snapshot.size, &table->game));
        table->now += SECOND;
    }
}

static void assert_export_replays_to_live_state(const Table *table)
{
    g_autoptr(GString) text = g_string_new("");
    Archive written = {0}, read = {0};
    for (guint i = 0; i < table->events->len; i++)
        archive_add_event(&written, events_at(table->events, i));
    archive_write(&written, text);
    archive_free(&written);
    Fault fault = {0};
    assert_true(archive_read(text->str, text->len, &read, &fault));
    Audit audit;
    audit_archive(&read, &audit);
    if (!audit_require_finished(&audit))
        fail_msg("event %d: %s", audit.problem.seq, fault_text(&audit.problem).text);
    assert_int_equal(audit.dice, CHECK_OK);
    assert_same_game(&audit.game, &table->game);
    assert_true(score_sheet_write(ENGLISH, &read, "", INT_MAX, text, &fault));
    assert_non_null(strstr(text->str, "\nResult: "));
    archive_free(&read);
}

static void random_games_of_every_variant_replay_to_their_live_state(void **state)
{
    (void)state;
    unsigned short seed[3] = {1283};
    unsigned types_seen = 0;
    for (Variant variant = {0}; fixture_next_variant(&variant);) {
        for (uint8_t game = 0; game < 6; game++) {
            Table table = begin(variant, game, game % 2, game < 4 ? TIMEOUT_BOT : TIMEOUT_FORFEIT);
            play_out(&table, seed);
            assert_export_replays_to_live_state(&table);
            for (guint i = 0; i < table.events->len; i++)
                types_seen |= 1U << events_at(table.events, i)->type;
            g_array_unref(table.events);
        }
    }
    assert_int_equal(types_seen | 1U << EVENT_SEAT_FREED, (2U << EVENT_GAME_FINISHED) - 1);
}

static void a_play_with_one_illegal_move_changes_nothing(void **state)
{
    (void)state;
    Table table = begin(fixture_variant("seys-dos-y-as", NULL), 1, false, TIMEOUT_BOT);
    must(&table, command_new(COMMAND_ROLL, game_awaited_player(&table.game)));
    Game before = table.game;
    Play play;
    bot_choose(BOT_EASY, &before.contest, NULL, &play);
    Command command = command_new(COMMAND_MOVE, game_awaited_player(&before));
    command.moves = (AskedMoves){2, {play.moves[0], {.from = 1, .die = play.moves[1].die}}};
    Fault fault = {0};
    assert_false(decide(&table, &command, &fault));
    assert_int_equal(fault.illegal.index, 1);
    assert_int_equal(fault.illegal.reason, MOVE_NO_COUNTER);
    assert_same_game(&table.game, &before);
    assert_int_equal((int)table.events->len, before.version);
    g_array_unref(table.events);
}

static void a_timeout_comes_at_the_deadline_and_no_sooner(void **state)
{
    (void)state;
    Table table = begin(fixture_variant("doze-canes", NULL), 1, false, TIMEOUT_FORFEIT);
    Command timeout = command_new(COMMAND_TIME_OUT, "");
    Fault fault = {0};
    table.now = HOUR + 60 * SECOND - 1;
    assert_false(decide(&table, &timeout, &fault));
    table.now++;
    assert_true(decide(&table, &timeout, &fault));
    assert_int_equal(table.game.result.reason, END_LAST_SEAT);
    g_array_unref(table.events);
}

static void the_log_keeps_its_time_only_when_the_clock_is_set_back_a_little(void **state)
{
    (void)state;
    for (Millis jump = SECOND; jump <= SECOND + 1; jump++) {
        Table table = begin(fixture_variant("doze-canes", NULL), 1, false, TIMEOUT_BOT);
        table.now = HOUR - jump;
        must(&table, command_new(COMMAND_ROLL, game_awaited_player(&table.game)));
        assert_int_equal(table.game.updated_at, jump == SECOND ? HOUR : table.now);
        g_array_unref(table.events);
    }
}

static void a_snapshot_with_any_byte_changed_or_missing_is_not_used(void **state)
{
    (void)state;
    Table table = begin(fixture_variant("el-mundo", NULL), 1, false, TIMEOUT_BOT);
    Snapshot snapshot;
    snapshot_write(&table.game, &snapshot);
    for (size_t i = 0; i < snapshot.size; i++) {
        assert_false(snapshot_read(snapshot.bytes, i, &table.game));
        snapshot.bytes[i] ^= 1;
        assert_false(snapshot_read(snapshot.bytes, snapshot.size, &table.game));
        snapshot.bytes[i] ^= 1;
    }
    g_array_unref(table.events);
}

static void throw_one_die(Rules *rules, int choice_or_version)
{
    rules->dice = choice_or_version == 1 ? 1 : rules->dice;
}

static void an_option_added_later_changes_the_record_only_when_it_is_chosen(void **state)
{
    (void)state;
    Variant released = fixture_variant("doze-canes", NULL);
    Ruleset later = *released.ruleset;
    later.options[0] =
        &(Option){"one_die", .added_later = true, .values = {"no", "yes"}, .apply = throw_one_die};
    Table tables[] = {begin(released, 1, false, TIMEOUT_BOT), begin((Variant){&later}, 1, false, TIMEOUT_BOT),
                      begin((Variant){&later, {1}}, 1, false, TIMEOUT_BOT)};
    assert_same_game(&tables[0].game, &tables[1].game);
    assert_memory_not_equal(&tables[0].game.head, &tables[2].game.head, sizeof(Digest));
    Snapshot unknown_here;
    snapshot_write(&tables[2].game, &unknown_here);
    assert_false(snapshot_read(unknown_here.bytes, unknown_here.size, &tables[2].game));
    for (int i = 0; i < 3; i++)
        g_array_unref(tables[i].events);
}

static void a_game_keeps_the_rules_of_its_own_version(void **state)
{
    (void)state;
    Ruleset revised = *fixture_variant("doze-canes", NULL).ruleset;
    revised.version = 2;
    revised.revert = throw_one_die;
    Table table = begin((Variant){&revised}, 1, false, TIMEOUT_BOT);
    assert_int_equal(table.game.terms.rules_version, 2);
    assert_int_equal(table.game.contest.rules.dice, 2);
    Event *created = events_at(table.events, 0);
    created->setup.terms.rules_version = 1;
    Game older = {0};
    g_autoptr(GArray) undo_stack = undo_stack_new();
    Fault fault = {0};
    assert_true(replay_next(&older, undo_stack, created, &fault));
    assert_int_equal(older.contest.rules.dice, 1);
    created->setup.terms.rules_version = 3;
    assert_false(replay_next(&(Game){0}, undo_stack, created, &fault));
    g_array_unref(table.events);
}

/* The dice and hashes of a separate implementation, given only its secret and its players' decisions. */
static void the_sample_game_is_reproduced_from_its_decisions(void **state)
{
    (void)state;
    g_autoptr(GString) file = fixture_file("sample-game.json");
    Archive sample = {0};
    Fault fault = {0};
    assert_true(archive_read(file->str, file->len, &sample, &fault));
    assert_int_equal(sample.event_count, 438);
    static Event events[438];
    for (int i = 0; i < sample.event_count; i++)
        events[i] = archive_event(&sample, i);
    Table table = {.secret.present = true, .events = events_new()};
    memset(table.secret.bytes, 'a', DIGEST_BYTES);
    while (table.game.version < sample.event_count) {
        int done = table.game.version;
        const Event *next = &events[done];
        Command command =
            command_new(next->type == EVENT_MOVED ? COMMAND_MOVE : COMMAND_ROLL, events[1].player);
        command.moves = (AskedMoves){1, {next->move}};
        if (next->type == EVENT_GAME_CREATED) {
            command.kind = COMMAND_CREATE;
            command.setup = next->setup;
        } else if (next->type == EVENT_SEAT_TAKEN) {
            command.kind = COMMAND_TAKE_SEAT;
            text_copy(command.entropy, ENTROPY_SIZE, next->entropy);
        }
        must(&table, command);
        /* There, each event has a second of its own; here, a command's events share one. */
        for (int i = done; i < table.game.version; i++) {
            Event ours = *events_at(table.events, i);
            ours.at = events[i].at;
            Digest hash = chain_hash(i ? &events[i - 1].hash : &(Digest){0}, &ours);
            assert_memory_equal(&hash, &events[i].hash, sizeof hash);
        }
    }
    g_array_unref(table.events);
    archive_free(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_games_of_every_variant_replay_to_their_live_state),
        cmocka_unit_test(a_play_with_one_illegal_move_changes_nothing),
        cmocka_unit_test(a_timeout_comes_at_the_deadline_and_no_sooner),
        cmocka_unit_test(the_log_keeps_its_time_only_when_the_clock_is_set_back_a_little),
        cmocka_unit_test(a_snapshot_with_any_byte_changed_or_missing_is_not_used),
        cmocka_unit_test(an_option_added_later_changes_the_record_only_when_it_is_chosen),
        cmocka_unit_test(a_game_keeps_the_rules_of_its_own_version),
        cmocka_unit_test(the_sample_game_is_reproduced_from_its_decisions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
