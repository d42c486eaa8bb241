#include "engine/formats/record/snapshot.h"

#include "engine/rulesets/catalogue.h"

#include <sodium.h>
#include <string.h>

enum { CHECK_BYTES = crypto_shorthash_BYTES };

/* The layout keys the checksum, so a snapshot in any other fails its check. */
static const uint8_t CHECK_KEY[crypto_shorthash_KEYBYTES] = {SNAPSHOT_LAYOUT};

/* Goes through a game's parts in order, either writing them out or reading them back. Each part is thus
 * described once, and the two directions cannot disagree. */
typedef struct {
    uint8_t *at, *end;
    bool reading;
    bool failed;
} Cursor;

static void bytes(Cursor *cursor, void *part, size_t size)
{
    cursor->failed |= size > (size_t)(cursor->end - cursor->at);
    if (cursor->failed)
        return;
    memcpy(cursor->reading ? part : cursor->at, cursor->reading ? cursor->at : part, size);
    cursor->at += size;
}

/* Seven bits to a byte, lowest first, with the top bit set in all but the last. One is added to the value,
 * so that NONE needs no sign. */
static int64_t number(Cursor *cursor, int64_t value)
{
    uint64_t rest = (uint64_t)value + 1, stored = 0;
    for (int shift = 0; shift < 63; shift += 7, rest >>= 7) {
        uint8_t byte = (uint8_t)((rest & 0x7F) | (rest > 0x7F ? 0x80 : 0));
        bytes(cursor, &byte, 1);
        stored |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            break;
    }
    return (int64_t)stored - 1;
}

static void integer(Cursor *cursor, void *int_or_enum)
{
    *(int *)int_or_enum = (int)number(cursor, *(int *)int_or_enum);
}

/* A count or an index, from 0 to `limit`. */
static int bounded(Cursor *cursor, int value, int limit)
{
    int64_t stored = number(cursor, value);
    cursor->failed |= stored < 0 || stored > limit;
    return cursor->failed ? 0 : (int)stored;
}

static void moment(Cursor *cursor, Millis *at)
{
    *at = number(cursor, *at);
}

static void flag(Cursor *cursor, bool *value)
{
    *value = bounded(cursor, *value, 1);
}

static void text(Cursor *cursor, char *part, size_t size)
{
    bytes(cursor, part, (size_t)bounded(cursor, (int)strlen(part), (int)size - 1));
}

/* Writes `known`. Either way, the name is then in `out`. */
static void name(Cursor *cursor, const char *known, char out[ID_SIZE])
{
    text_copy(out, ID_SIZE, cursor->reading ? "" : known);
    text(cursor, out, ID_SIZE);
}

static void digest(Cursor *cursor, Digest *value)
{
    flag(cursor, &value->present);
    bytes(cursor, value->bytes, value->present ? DIGEST_BYTES : 0);
}

static void byte_list(Cursor *cursor, uint8_t *count, uint8_t *items, int limit)
{
    *count = (uint8_t)bounded(cursor, *count, limit);
    bytes(cursor, items, *count);
}

/* The options that differ from their defaults, which never change; then an empty name. */
static void visit_options(Cursor *cursor, Variant *variant)
{
    const Option *const *options = variant->ruleset->options;
    char option[ID_SIZE], value[ID_SIZE];
    for (int i = 0; !cursor->failed; i++) {
        while (!cursor->reading && options[i] && !variant->choices[i])
            i++;
        const Option *written = cursor->reading ? NULL : options[i];
        name(cursor, written ? written->name : "", option);
        if (!*option)
            return;
        name(cursor, written ? written->values[variant->choices[i]] : "", value);
        cursor->failed |= !variant_choose(variant, option, value);
    }
}

/* False if the rules are unknown, without which nothing more can be read. */
static bool visit_rules(Cursor *cursor, Game *game)
{
    Variant *variant = &game->terms.variant;
    char ruleset[ID_SIZE];
    name(cursor, cursor->reading ? "" : variant->ruleset->id, ruleset);
    if (cursor->reading)
        variant->ruleset = ruleset_find(ruleset);
    if (!variant->ruleset)
        return false;
    visit_options(cursor, variant);
    game->terms.rules_version = bounded(cursor, game->terms.rules_version, variant->ruleset->version);
    game->contest.rules = variant_rules_at(variant, game->terms.rules_version);
    return !cursor->failed;
}

static void visit_terms(Cursor *cursor, Terms *terms)
{
    text(cursor, terms->creator, ID_SIZE);
    integer(cursor, &terms->dice_source);
    digest(cursor, &terms->commitment);
    integer(cursor, &terms->first_seat);
    flag(cursor, &terms->autoplay);
    integer(cursor, &terms->turn_seconds);
    integer(cursor, &terms->on_timeout);
}

static void visit_seat(Cursor *cursor, GameSeat *seat)
{
    char bot[ID_SIZE];
    integer(cursor, &seat->status);
    flag(cursor, &seat->offered_openly);
    text(cursor, seat->player, ID_SIZE);
    name(cursor, seat->bot == NONE ? "" : BOT_NAMES[seat->bot], bot);
    seat->bot = *bot ? text_find_word(BOT_NAMES, bot) : NONE;
    cursor->failed |= *bot && seat->bot == NONE;
    text(cursor, seat->entropy, ENTROPY_SIZE);
    integer(cursor, &seat->taken_at);
    integer(cursor, &seat->timeouts);
    integer(cursor, &seat->left_because);
}

/* One seat's counters: a bit for each point that has any, and then how many each of those has. */
static void visit_counters(Cursor *cursor, uint8_t *counters, int off)
{
    int64_t occupied = 0;
    for (int point = HAND; point <= off; point++)
        occupied |= (int64_t)(counters[point] > 0) << point;
    occupied = number(cursor, occupied);
    for (int point = HAND; point <= off; point++)
        if (occupied >> point & 1)
            bytes(cursor, &counters[point], 1);
}

static void visit_position(Cursor *cursor, Position *position)
{
    position->seats = (uint8_t)bounded(cursor, position->seats, MAX_SEATS);
    position->off = (uint8_t)bounded(cursor, position->off, MAX_OFF);
    flag(cursor, &position->opening);
    for (Seat seat = 0; seat < position->seats; seat++)
        visit_counters(cursor, position->counters[seat], position->off);
}

static void visit_contest(Cursor *cursor, Contest *contest)
{
    visit_position(cursor, &contest->position);
    integer(cursor, &contest->turn);
    integer(cursor, &contest->handovers);
    integer(cursor, &contest->roller);
    integer(cursor, &contest->holder);
    byte_list(cursor, &contest->dice.count, contest->dice.pips, MAX_DICE);
    flag(cursor, &contest->throws_again);
    integer(cursor, &contest->ending);
    integer(cursor, &contest->winner);
    byte_list(cursor, &contest->leavers.count, contest->leavers.seats, MAX_SEATS);
    for (Seat seat = 0; seat < contest->rules.seats; seat++)
        integer(cursor, &contest->captures[seat]);
}

static bool visit_game(Cursor *cursor, Game *game)
{
    if (!visit_rules(cursor, game))
        return false;
    integer(cursor, &game->version);
    digest(cursor, &game->head);
    moment(cursor, &game->created_at);
    moment(cursor, &game->updated_at);
    integer(cursor, &game->status);
    visit_terms(cursor, &game->terms);
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        visit_seat(cursor, &game->seats[seat]);
    flag(cursor, &game->creator_left_seat);
    visit_position(cursor, &game->given);
    visit_contest(cursor, &game->contest);
    integer(cursor, &game->throws);
    integer(cursor, &game->undos);
    moment(cursor, &game->handed_over_at);
    integer(cursor, &game->overdue);
    integer(cursor, &game->result.reason);
    integer(cursor, &game->result.winner);
    byte_list(cursor, &game->result.ranking.count, game->result.ranking.seats, MAX_SEATS);
    digest(cursor, &game->secret);
    return !cursor->failed;
}

void snapshot_write(const Game *game, Snapshot *out)
{
    Game copy = *game;
    Cursor cursor = {out->bytes, out->bytes + sizeof out->bytes - CHECK_BYTES};
    bool whole = visit_game(&cursor, &copy);
    g_assert(whole);
    size_t size = (size_t)(cursor.at - out->bytes);
    crypto_shorthash(cursor.at, out->bytes, size, CHECK_KEY);
    out->size = size + CHECK_BYTES;
}

bool snapshot_read(const uint8_t *stored, size_t size, Game *game)
{
    if (size <= CHECK_BYTES)
        return false;
    uint8_t check[CHECK_BYTES];
    Cursor cursor = {(uint8_t *)stored, (uint8_t *)stored + size - CHECK_BYTES, true};
    crypto_shorthash(check, stored, size - CHECK_BYTES, CHECK_KEY);
    if (memcmp(check, cursor.end, CHECK_BYTES) != 0)
        return false;
    *game = (Game){0};
    return visit_game(&cursor, game) && cursor.at == cursor.end;
}
