#include "engine/formats/record/values.h"

#include "engine/formats/record/raw_json.h"
#include "engine/rulesets/catalogue.h"

#include <string.h>

/* Short lists of small numbers. Whether the numbers make sense is for the rules to say. */
typedef struct {
    uint8_t *count, *numbers;
} ByteList;

static bool read_list_byte(void *target, int index, const cJSON *item, Fault *fault)
{
    ByteList *list = target;
    *list->count = (uint8_t)(index + 1);
    return read_byte(&(Field){.target = &list->numbers[index], .max = UINT8_MAX}, item, fault);
}

static bool read_bytes(ByteList list, int min, int max, const cJSON *value, Fault *fault)
{
    return items_read(&(Field){.target = &list, .min = min, .max = max}, value, read_list_byte, fault);
}

bool read_dice(const Field *field, const cJSON *value, Fault *fault)
{
    Dice *dice = field->target;
    return read_bytes((ByteList){&dice->count, dice->pips}, 1, MAX_DICE, value, fault);
}

static bool read_dice_or_none(const Field *field, const cJSON *value, Fault *fault)
{
    Dice *dice = field->target;
    return read_bytes((ByteList){&dice->count, dice->pips}, 0, MAX_DICE, value, fault);
}

/* `action` follows from the dice. */
bool read_turn(const Field *field, const cJSON *value, Fault *fault)
{
    Turn *turn = field->target;
    const Field fields[] = {
        {"action"},
        {"deadline"},
        {"dice", read_dice_or_none, &turn->dice, true},
        {"number", read_int, &turn->number, true, 1, TURN_LIMIT},
        {"roller", read_int, &turn->roller, true, 0, MAX_SEATS - 1},
        {"seat", read_int, &turn->holder, true, 0, MAX_SEATS - 1},
        {0},
    };
    return fields_read(value, fields, fault);
}

bool read_entropy(const Field *field, const cJSON *value, Fault *fault)
{
    const char *text = cJSON_GetStringValue(value);
    if (!text || strlen(text) >= ENTROPY_SIZE || text[strspn(text, "0123456789abcdef")])
        return fail_field(fault, "", MESSAGE("field_not_entropy", ARG_INT("max", ENTROPY_SIZE - 1)));
    text_copy(field->target, ENTROPY_SIZE, text);
    return true;
}

bool read_seat_list(const Field *field, const cJSON *value, Fault *fault)
{
    SeatList *list = field->target;
    return read_bytes((ByteList){&list->count, list->seats}, field->min, MAX_SEATS, value, fault);
}

static bool read_round(void *target, int index, const cJSON *item, Fault *fault)
{
    Toss *toss = target;
    toss->rounds++;
    int min = index ? toss->seats : 1, max = index ? toss->seats : MAX_SEATS;
    return read_bytes((ByteList){&toss->seats, toss->pips[index]}, min, max, item, fault);
}

bool read_toss(const Field *field, const cJSON *value, Fault *fault)
{
    return items_read(&(Field){.target = field->target, .max = MAX_TOSS_ROUNDS}, value, read_round, fault);
}

static bool read_victim(void *target, int index, const cJSON *item, Fault *fault)
{
    (void)index;
    Capture *captured = target;
    const Field fields[] = {
        {"seat", read_byte, &captured->seat, true, 0, MAX_SEATS - 1},
        {"count", read_byte, &captured->count, true, 1, MAX_COUNTERS},
        {0},
    };
    return fields_read(item, fields, fault);
}

bool read_captured(const Field *field, const cJSON *value, Fault *fault)
{
    return items_read(&(Field){.target = field->target, .max = 1}, value, read_victim, fault);
}

/* The least bounds on a position's numbers, whatever the game. A number within them that does not suit the
 * game is refused as a fault of the whole position, and one beyond them by its own field. */
enum { USUAL_SEATS = 4, USUAL_COUNTERS = 15 };

typedef struct {
    Position *position;
    int seats, counters, points;
} PositionReading;

static bool read_stack(void *target, int index, const cJSON *item, Fault *fault)
{
    (void)index;
    const PositionReading *reading = target;
    uint8_t point = 0, seat = 0, count = 0;
    const Field fields[] = {
        {"point", read_byte, &point, true, 1, reading->points},
        {"seat", read_byte, &seat, true, 0, reading->seats - 1},
        {"count", read_byte, &count, true, 1, reading->counters},
        {0},
    };
    if (!fields_read(item, fields, fault))
        return false;
    if (reading->position->counters[seat][point])
        return fail_field(fault, "",
                          MESSAGE("position_repeats_stack", ARG_INT("seat", seat), ARG_INT("point", point)));
    reading->position->counters[seat][point] = count;
    return true;
}

static bool read_stacks(const Field *field, const cJSON *value, Fault *fault)
{
    return items_read(field, value, read_stack, fault);
}

/* A SeatList of 1 to `max` numbers. */
static bool read_counts(const Field *field, const cJSON *value, Fault *fault)
{
    SeatList *list = field->target;
    return read_bytes((ByteList){&list->count, list->seats}, 1, field->max, value, fault);
}

static bool read_position_by(const Rules *rules, Position *position, const cJSON *value, Fault *fault)
{
    PositionReading reading = {position, MAX(rules->seats, USUAL_SEATS), MAX(rules->counters, USUAL_COUNTERS),
                               rules->points};
    SeatList hand = {0}, off = {0};
    const Field fields[] = {
        {"stacks", read_stacks, &reading, true, 0, MAX_STACKS},
        {"hand", read_counts, &hand, true, .max = reading.seats},
        {"off", read_counts, &off, true, .max = reading.seats},
        {0},
    };
    if (!fields_read(value, fields, fault))
        return false;
    if (hand.count != off.count)
        return fail_field(fault, "", MESSAGE("position_hand_and_off_differ"));
    position->seats = hand.count;
    position->off = (uint8_t)off_point(rules);
    for (Seat seat = 0; seat < hand.count; seat++) {
        position->counters[seat][HAND] = hand.seats[seat];
        position->counters[seat][position->off] = off.seats[seat];
    }
    return true;
}

bool read_start_position(const Field *field, const cJSON *value, Fault *fault)
{
    Setup *setup = field->target;
    return read_position_by(&setup->terms.variant.ruleset->rules, &setup->position, value, fault);
}

bool read_any_position(const Field *field, const cJSON *value, Fault *fault)
{
    static const Rules largest = {.seats = MAX_SEATS, .counters = MAX_COUNTERS, .points = MAX_OFF - 1};
    return read_position_by(&largest, field->target, value, fault);
}

bool read_ruleset(const Field *field, const cJSON *value, Fault *fault)
{
    const Ruleset *ruleset = cJSON_IsString(value) ? ruleset_find(value->valuestring) : NULL;
    if (ruleset) {
        *(const Ruleset **)field->target = ruleset;
        return true;
    }
    g_autoptr(GString) allowed = g_string_new("");
    for (int i = 0; RULESETS[i]; i++)
        list_word(allowed, RULESETS[i]->id);
    return fail_field(fault, "", MESSAGE("field_not_one_of", ARG_TEXT("allowed", allowed->str)));
}

/* Matches a number or boolean by its printed form. A string prints with its quotes, so "3" does not match 3.
 */
static bool read_literal(const Field *field, const cJSON *value, Fault *fault)
{
    char printed[32];
    if (!cJSON_PrintPreallocated((cJSON *)value, printed, sizeof printed, false))
        printed[0] = '\0';
    return read_word(field, &(cJSON){.type = cJSON_String, .valuestring = printed}, fault);
}

bool read_options(const Field *field, const cJSON *value, Fault *fault)
{
    Variant *variant = field->target;
    Field fields[MAX_OPTIONS + 1] = {0};
    for (int i = 0; variant->ruleset->options[i]; i++) {
        const Option *option = variant->ruleset->options[i];
        fields[i] = (Field){option->name, option->literal ? read_literal : read_word, &variant->choices[i],
                            .words = option->values};
    }
    return fields_read(value, fields, fault);
}

static bool parse_offer(const char *text, SeatOffer *offer)
{
    int kind = 0;
    while (OFFER_PREFIXES[kind] && strncmp(text, OFFER_PREFIXES[kind], strlen(OFFER_PREFIXES[kind])) != 0)
        kind++;
    if (!OFFER_PREFIXES[kind])
        return false;
    const char *rest = text + strlen(OFFER_PREFIXES[kind]);
    *offer = (SeatOffer){.kind = (OfferKind)kind};
    if (kind == OFFER_BOT) {
        offer->bot = text_find_word(BOT_NAMES, rest);
        return offer->bot != NONE;
    }
    text_copy(offer->player, ID_SIZE, rest);
    return kind == OFFER_PLAYER ? text_is_id(rest) : !*rest;
}

static bool read_offer(void *target, int index, const cJSON *item, Fault *fault)
{
    SeatOffers *offers = target;
    offers->count = index + 1;
    if (cJSON_IsString(item) && parse_offer(item->valuestring, &offers->seats[index]))
        return true;
    g_autoptr(GString) allowed = g_string_new("me, invite, open, player:ID");
    for (int level = 0; BOT_NAMES[level]; level++)
        g_string_append_printf(allowed, ", %s%s", OFFER_PREFIXES[OFFER_BOT], BOT_NAMES[level]);
    return fail_field(fault, "", MESSAGE("field_not_one_of", ARG_TEXT("allowed", allowed->str)));
}

bool read_offers(const Field *field, const cJSON *value, Fault *fault)
{
    return items_read(&(Field){.target = field->target, .min = 1, .max = MAX_SEATS}, value, read_offer,
                      fault);
}
