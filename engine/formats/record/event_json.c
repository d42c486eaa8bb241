#include "engine/formats/record/event_json.h"

#include "base/json_reader.h"
#include "engine/formats/record/values.h"

#include <limits.h>
#include <string.h>

typedef enum {
    INT,
    BYTE,
    FLAG,
    WORD,
    ID,
    ENTROPY,
    TIME,
    DIGEST,
    DICE,
    CAPTURED,
    TOSS,
    OPTIONS,
    RULESET,
    OFFERS,
    POSITION,
    ANY_POSITION,
    TURN,
    SEAT_LIST,
} Kind;

/* The ruleset has no reader here: it is read first, since the options and the position depend on it. */
static FieldReader *const READERS[] = {
    [INT] = read_int,
    [BYTE] = read_byte,
    [FLAG] = read_bool,
    [WORD] = read_word,
    [ID] = read_id,
    [ENTROPY] = read_entropy,
    [TIME] = read_time,
    [DIGEST] = read_digest,
    [DICE] = read_dice,
    [CAPTURED] = read_captured,
    [TOSS] = read_toss,
    [OPTIONS] = read_options,
    [OFFERS] = read_offers,
    [POSITION] = read_start_position,
    [ANY_POSITION] = read_any_position,
    [TURN] = read_turn,
    [SEAT_LIST] = read_seat_list,
};

typedef struct {
    const char *name;
    unsigned types; /* a bit for each type of event that has it */
    Kind kind;
    size_t offset, size;
    bool nullable;
    int min, max;
    const char *const *words;
} EventField;

enum {
    CREATED = 1 << EVENT_GAME_CREATED,
    TAKEN = 1 << EVENT_SEAT_TAKEN,
    FREED = 1 << EVENT_SEAT_FREED,
    STARTED = 1 << EVENT_GAME_STARTED,
    ROLLED = 1 << EVENT_DICE_ROLLED,
    MOVED = 1 << EVENT_MOVED,
    PASSED = 1 << EVENT_DICE_PASSED,
    LAPSED = 1 << EVENT_DICE_LAPSED,
    TIMED_OUT = 1 << EVENT_TIMED_OUT,
    LEFT = 1 << EVENT_SEAT_LEFT,
    FINISHED = 1 << EVENT_GAME_FINISHED,
    TAKEN_BACK = 1 << EVENT_TAKEN_BACK,
    ENVELOPE = TAKEN_BACK << 1, /* not a type: what every event has */
    HASH = TAKEN_BACK << 2,
    LAST_SEAT = MAX_SEATS - 1,
};

#define AT(member) offsetof(Event, member), sizeof(((Event *)0)->member)

/* Sorted by name, the order in which they are hashed. */
static const EventField FIELDS[] = {
    {"at", ENVELOPE, TIME, AT(at)},
    {"autoplay", CREATED, FLAG, AT(setup.terms.autoplay)},
    {"bot", TAKEN, WORD, AT(bot), true, .words = BOT_NAMES},
    {"by", ROLLED | MOVED, WORD, AT(by), .words = ACTOR_NAMES},
    {"captured", MOVED, CAPTURED, AT(move.captured)},
    {"commitment", CREATED, DIGEST, AT(setup.terms.commitment), true},
    {"creator", CREATED, ID, AT(setup.terms.creator)},
    {"dice", ROLLED | PASSED | LAPSED, DICE, AT(dice)},
    {"dice_source", CREATED, WORD, AT(setup.terms.dice_source), .words = DICE_SOURCE_NAMES},
    {"die", MOVED, BYTE, AT(move.die), .max = UINT8_MAX},
    {"entropy", TAKEN, ENTROPY, AT(entropy)},
    {"first_seat", CREATED, INT, AT(setup.terms.first_seat), true, .max = LAST_SEAT},
    {"first_seat", STARTED, INT, AT(first_seat), .max = LAST_SEAT},
    {"from", MOVED, BYTE, AT(move.from), .max = UINT8_MAX},
    {"game", CREATED, ID, AT(setup.game)},
    {"hash", HASH, DIGEST, AT(hash)},
    {"on_timeout", CREATED, WORD, AT(setup.terms.on_timeout), .words = ON_TIMEOUT_NAMES},
    {"opening", STARTED, TOSS, AT(toss)},
    {"options", CREATED, OPTIONS, AT(setup.terms.variant)},
    {"player", TAKEN, ID, AT(player), true},
    {"player", FREED, ID, AT(player)},
    {"position", CREATED, POSITION, AT(setup.position), true},
    {"position", TAKEN_BACK, ANY_POSITION, AT(position)},
    {"ranking", FINISHED, SEAT_LIST, AT(result.ranking)},
    {"reason", LEFT, WORD, AT(left_because), .words = LEAVE_REASON_NAMES},
    {"reason", FINISHED, WORD, AT(result.reason), .words = END_REASON_NAMES},
    {"roll", ROLLED, INT, AT(roll), .max = INT_MAX},
    {"rules_version", CREATED, INT, AT(setup.terms.rules_version), .max = INT_MAX},
    {"ruleset", CREATED, RULESET, AT(setup.terms.variant)},
    {"seat", TAKEN | FREED | ROLLED | MOVED | PASSED | LAPSED | TIMED_OUT | LEFT, INT, AT(seat),
     .max = LAST_SEAT},
    {"seats", CREATED, OFFERS, AT(setup.offers)},
    {"secret", FINISHED, DIGEST, AT(secret), true},
    {"seq", ENVELOPE, INT, AT(seq), .min = 1, .max = INT_MAX},
    {"to", MOVED, BYTE, AT(move.to), .max = UINT8_MAX},
    {"to_seat", PASSED, INT, AT(to_seat), .max = LAST_SEAT},
    {"turn", TAKEN_BACK, TURN, AT(turn)},
    {"turn_seconds", CREATED, INT, AT(setup.terms.turn_seconds), true, 1, MAX_TURN_SECONDS},
    {"type", ENVELOPE, WORD, AT(type), .words = EVENT_NAMES},
    {"undone", TAKEN_BACK, INT, AT(undone), .min = 1, .max = INT_MAX},
    {"winner", FINISHED, INT, AT(result.winner), true, .max = LAST_SEAT},
};

static cJSON *field_to_json(const EventField *field, const Event *event)
{
    const void *value = (const char *)event + field->offset;
    switch (field->kind) {
    case INT:
        return json_int_or_null(*(const int *)value);
    case BYTE:
        return json_int(*(const uint8_t *)value);
    case FLAG:
        return json_bool(*(const bool *)value);
    case WORD:
        return json_word(*(const int *)value == NONE ? NULL : field->words[*(const int *)value]);
    case ID:
        return json_text(value);
    case ENTROPY:
        return json_word(value);
    case TIME:
        return json_time(*(const Millis *)value);
    case DIGEST:
        return json_digest(value);
    case DICE:
        return json_dice(value);
    case CAPTURED:
        return json_captured(value);
    case TOSS:
        return json_toss(value);
    case OPTIONS:
        return json_recorded_options(value);
    case RULESET:
        return json_word(((const Variant *)value)->ruleset->id);
    case OFFERS:
        return json_offers(value);
    case POSITION:
    case ANY_POSITION:
        return json_position(value);
    case TURN:
        return json_turn(value, NEVER);
    case SEAT_LIST:
        return json_seat_list(value);
    }
    return json_null();
}

static void put_fields(cJSON *json, const Event *event, unsigned types)
{
    for (int i = 0; i < COUNT_OF(FIELDS); i++)
        if (FIELDS[i].types & types)
            json_put(json, FIELDS[i].name, field_to_json(&FIELDS[i], event));
}

cJSON *event_to_json(const Event *event, EventForm form)
{
    cJSON *json = json_object();
    if (form == FORM_PUBLIC) {
        json_put(json, "seq", json_int(event->seq));
        json_put(json, "type", json_word(EVENT_NAMES[event->type]));
        json_put(json, "at", json_time(event->at));
    }
    put_fields(json, event, 1U << event->type | (form == FORM_HASHED ? ENVELOPE : 0));
    if (form == FORM_PUBLIC)
        json_put(json, "hash", json_digest(&event->hash));
    return json;
}

cJSON *events_to_json(const GArray *events)
{
    cJSON *list = json_array();
    for (guint i = 0; i < events->len; i++)
        json_push(list, event_to_json(events_at(events, i), FORM_PUBLIC));
    return list;
}

/* Reads the one field that says how to read others. */
static bool read_ahead(const cJSON *json, const Field *field, Fault *fault)
{
    return field->read(field, cJSON_GetObjectItemCaseSensitive(json, field->name), fault) ||
           fail_within(fault, field->name);
}

static bool has_other_forms(const EventField *field)
{
    return field->nullable || field->kind == OPTIONS || field->kind == ANY_POSITION || field->kind == TURN;
}

/* A request may leave options out and list stacks in any order. An event must have the one form
 * that field_to_json gives it, so that it is served and hashed exactly as it was written. */
static bool is_written_in_full(const cJSON *json, const EventField *field, const Event *event, Fault *fault)
{
    const cJSON *given = cJSON_GetObjectItemCaseSensitive(json, field->name);
    if (!given)
        return fail_field(fault, field->name, MESSAGE("field_required"));
    if (!cJSON_IsObject(given))
        return true;
    g_autofree char *text = json_to_text(field_to_json(field, event));
    cJSON *again = json_parse(text, strlen(text), fault);
    bool same = cJSON_Compare(given, again, true) ||
                fail_field(fault, field->name, MESSAGE("field_not_canonical", ARG_TEXT("canonical", text)));
    cJSON_Delete(again);
    return same;
}

static bool read_fields(const cJSON *json, Event *event, unsigned types, Fault *fault)
{
    const Field ruleset = {"ruleset", read_ruleset, &event->setup.terms.variant.ruleset};
    if (types & CREATED && !read_ahead(json, &ruleset, fault))
        return false;
    Field fields[COUNT_OF(FIELDS) + 1], *next = fields;
    for (const EventField *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        if (!(field->types & types))
            continue;
        void *target = field->kind == POSITION ? (void *)&event->setup : (char *)event + field->offset;
        if (field->nullable && (field->kind == INT || field->kind == WORD))
            *(int *)target = NONE;
        *next++ = (Field){field->name, READERS[field->kind], target,      !field->nullable,
                          field->min,  field->max,           field->words};
    }
    *next = (Field){0};
    if (!fields_read(json, fields, fault))
        return false;
    for (const EventField *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++)
        if (field->types & types && has_other_forms(field) && !is_written_in_full(json, field, event, fault))
            return false;
    return true;
}

bool event_from_json(const cJSON *json, Event *event, Fault *fault)
{
    int type = 0;
    if (!read_ahead(json, &(Field){"type", read_word, &type, .words = EVENT_NAMES}, fault))
        return false;
    event_begin(event, (EventType)type, NONE);
    return read_fields(json, event, 1U << type | ENVELOPE | HASH, fault);
}

bool event_fields_from_json(const cJSON *json, Event *event, Fault *fault)
{
    return read_fields(json, event, 1U << event->type, fault);
}

bool event_matches(const Event *event, const Event *expected, Fault *fault)
{
    for (const EventField *field = FIELDS; field < FIELDS + COUNT_OF(FIELDS); field++) {
        if (!(field->types >> event->type & 1) ||
            memcmp((const char *)event + field->offset, (const char *)expected + field->offset,
                   field->size) == 0)
            continue;
        g_autofree char *found = json_to_text(field_to_json(field, event));
        g_autofree char *wanted = json_to_text(field_to_json(field, expected));
        return fail(fault, FAULT_INVALID_ARCHIVE,
                    MESSAGE("event_field_differs", ARG_TEXT("name", field->name),
                            ARG_TEXT("expected", wanted), ARG_TEXT("found", found)));
    }
    return true;
}
