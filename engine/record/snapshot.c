#include "engine/record/snapshot.h"

#include "engine/rulesets/catalogue.h"

#include <sodium.h>
#include <string.h>

enum { CHECK_BYTES = crypto_shorthash_BYTES };

/* Keys the checksum. Change it with the layout below, and older snapshots will fail their check. */
static const uint8_t LAYOUT[crypto_shorthash_KEYBYTES] = "snapshot 1";

/* Goes through a game's parts in order, either writing them out or reading them back. */
typedef struct {
    uint8_t *at, *end;
    bool reading;
} Cursor;

static void bytes(Cursor *cursor, void *part, size_t size)
{
    if (size > (size_t)(cursor->end - cursor->at))
        return;
    memcpy(cursor->reading ? part : cursor->at, cursor->reading ? cursor->at : part, size);
    cursor->at += size;
}

/* Little-endian, and one more than the value, so that NONE needs no sign. */
static int64_t number(Cursor *cursor, int64_t value, size_t size)
{
    uint8_t digits[sizeof value];
    uint64_t stored = 0;
    for (size_t i = 0; i < size; i++)
        digits[i] = (uint8_t)((uint64_t)(value + 1) >> 8 * i);
    bytes(cursor, digits, size);
    for (size_t i = 0; i < size; i++)
        stored |= (uint64_t)digits[i] << 8 * i;
    return (int64_t)stored - 1;
}

static void small(Cursor *cursor, void *int_or_enum)
{
    *(int *)int_or_enum = (int)number(cursor, *(int *)int_or_enum, 1);
}

static void large(Cursor *cursor, int *value)
{
    *value = (int)number(cursor, *value, 4);
}

static void moment(Cursor *cursor, Millis *at)
{
    *at = number(cursor, *at, 6);
}

static void text(Cursor *cursor, char *part, size_t size)
{
    size_t length = (size_t)number(cursor, (int64_t)strlen(part), 1);
    bytes(cursor, part, length < size ? length : 0);
}

static void visit_terms(Cursor *cursor, Terms *terms)
{
    char ruleset[ID_SIZE];
    text_copy(ruleset, sizeof ruleset, cursor->reading ? "" : terms->variant.ruleset->id);
    text(cursor, ruleset, sizeof ruleset);
    terms->variant.ruleset = ruleset_find(ruleset);
    for (int i = 0; i < MAX_OPTIONS; i++)
        small(cursor, &terms->variant.choices[i]);
    terms->rules_version = 1;
    text(cursor, terms->creator, ID_SIZE);
    small(cursor, &terms->dice_source);
    bytes(cursor, &terms->commitment, sizeof terms->commitment);
    small(cursor, &terms->first_seat);
    bytes(cursor, &terms->autoplay, 1);
    large(cursor, &terms->turn_seconds);
    small(cursor, &terms->on_timeout);
}

static void visit_seat(Cursor *cursor, GameSeat *seat)
{
    small(cursor, &seat->status);
    bytes(cursor, &seat->offered_openly, 1);
    text(cursor, seat->player, ID_SIZE);
    small(cursor, &seat->bot);
    text(cursor, seat->entropy, ENTROPY_SIZE);
    large(cursor, &seat->taken_at);
    small(cursor, &seat->timeouts);
}

static void visit_contest(Cursor *cursor, Contest *contest)
{
    bytes(cursor, &contest->position, sizeof contest->position);
    large(cursor, &contest->turn);
    large(cursor, &contest->handovers);
    small(cursor, &contest->roller);
    small(cursor, &contest->holder);
    bytes(cursor, &contest->dice, sizeof contest->dice);
    small(cursor, &contest->winner);
    bytes(cursor, &contest->leavers, sizeof contest->leavers);
}

static void visit_game(Cursor *cursor, Game *game)
{
    large(cursor, &game->version);
    bytes(cursor, &game->head, sizeof game->head);
    moment(cursor, &game->created_at);
    moment(cursor, &game->updated_at);
    small(cursor, &game->status);
    visit_terms(cursor, &game->terms);
    for (Seat seat = 0; seat < MAX_SEATS; seat++)
        visit_seat(cursor, &game->seats[seat]);
    visit_contest(cursor, &game->contest);
    large(cursor, &game->throws);
    moment(cursor, &game->handed_over_at);
    small(cursor, &game->overdue);
    small(cursor, &game->result.reason);
    small(cursor, &game->result.winner);
    bytes(cursor, &game->result.ranking, sizeof game->result.ranking);
    bytes(cursor, &game->secret, sizeof game->secret);
}

void snapshot_write(const Game *game, Snapshot *out)
{
    Game copy = *game;
    Cursor cursor = {out->bytes, out->bytes + sizeof out->bytes - CHECK_BYTES};
    visit_game(&cursor, &copy);
    size_t size = (size_t)(cursor.at - out->bytes);
    crypto_shorthash(cursor.at, out->bytes, size, LAYOUT);
    out->size = size + CHECK_BYTES;
}

bool snapshot_read(const uint8_t *stored, size_t size, Game *game)
{
    if (size <= CHECK_BYTES)
        return false;
    uint8_t check[CHECK_BYTES];
    Cursor cursor = {(uint8_t *)stored, (uint8_t *)stored + size - CHECK_BYTES, true};
    crypto_shorthash(check, stored, size - CHECK_BYTES, LAYOUT);
    if (memcmp(check, cursor.end, CHECK_BYTES) != 0)
        return false;
    *game = (Game){0};
    visit_game(&cursor, game);
    if (!game->terms.variant.ruleset)
        return false;
    game->contest.rules = variant_rules(&game->terms.variant);
    return true;
}
