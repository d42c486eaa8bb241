#include "engine/formats/record/values.h"

#include "base/memory.h"
#include "engine/formats/record/raw_json.h"

#include <stdio.h>

enum {
    LONGEST_MOVE = sizeof "{'from':49,'die':7,'to':49,'captured':[{'count':11,'seat':6}]},",
    LONGEST_STACK = sizeof "{'count':17,'point':49,'seat':6},",
    SPARE = 256, /* for what surrounds them */
};
_Static_assert(MAX_COUNTERS *MAX_DICE *LONGEST_MOVE + SPARE < RAW_JSON_SIZE, "every list of moves fits");
_Static_assert(MAX_STACKS *LONGEST_STACK + SPARE < RAW_JSON_SIZE, "every position fits");

static void add_counts_at(RawJson *json, const char *lead, const Position *position, int point)
{
    raw_json_add(json, lead, NO_NUMBERS);
    for (Seat seat = 0; seat < position->seats; seat++)
        raw_json_add(json, "?#", &position->counters[seat][point]);
}

cJSON *json_position(const Position *position)
{
    if (!position->seats)
        return json_null();
    RawJson json;
    json.size = 0;
    add_counts_at(&json, "{\"hand\":[", position, HAND);
    add_counts_at(&json, "],\"off\":[", position, position->off);
    raw_json_add(&json, "],\"stacks\":[", NO_NUMBERS);
    for (int point = 1; point < position->off; point++)
        for (Seat seat = 0; seat < position->seats; seat++)
            if (position->counters[seat][point])
                raw_json_add(&json, "?{\"count\":#,\"point\":#,\"seat\":#}",
                             (uint8_t[]){position->counters[seat][point], (uint8_t)point, (uint8_t)seat});
    raw_json_add(&json, "]}", NO_NUMBERS);
    return raw_json_finish(&json);
}

cJSON *json_bytes(const uint8_t *numbers, int count)
{
    RawJson list;
    list.size = 0;
    raw_json_add_list(&list, numbers, count);
    return raw_json_finish(&list);
}

cJSON *json_dice(const Dice *dice)
{
    return json_bytes(dice->pips, dice->count);
}

cJSON *json_seat_list(const SeatList *list)
{
    return json_bytes(list->seats, list->count);
}

static void add_captured(RawJson *json, const Capture *captured)
{
    raw_json_add(json, captured->count ? "[{\"count\":#,\"seat\":#}]" : "[]",
                 (uint8_t[]){captured->count, captured->seat});
}

cJSON *json_captured(const Capture *captured)
{
    RawJson json;
    json.size = 0;
    add_captured(&json, captured);
    return raw_json_finish(&json);
}

cJSON *json_moves(const Move *moves, int count)
{
    RawJson json;
    json.size = 0;
    raw_json_add(&json, "[", NO_NUMBERS);
    for (const Move *move = moves; move < moves + count; move++) {
        raw_json_add(&json, "?{\"from\":#,\"die\":#,\"to\":#,\"captured\":",
                     (uint8_t[]){move->from, move->die, move->to});
        add_captured(&json, &move->captured);
        raw_json_add(&json, "}", NO_NUMBERS);
    }
    raw_json_add(&json, "]", NO_NUMBERS);
    return raw_json_finish(&json);
}

cJSON *json_option_value(const Option *option, int choice)
{
    const char *value = option->values[choice];
    return option->literal ? allocated(cJSON_CreateRaw(value)) : json_word(value);
}

static cJSON *write_options(const Variant *variant, bool all)
{
    cJSON *json = json_object();
    const Option *const *options = variant->ruleset->options;
    for (int i = 0; options[i]; i++)
        if (all || variant_records_option(variant, i))
            json_put(json, options[i]->name, json_option_value(options[i], variant->choices[i]));
    return json;
}

cJSON *json_options(const Variant *variant)
{
    return write_options(variant, true);
}

cJSON *json_recorded_options(const Variant *variant)
{
    return write_options(variant, false);
}

cJSON *json_offers(const SeatOffers *offers)
{
    cJSON *list = json_array();
    for (Seat seat = 0; seat < offers->count; seat++) {
        const SeatOffer *offer = &offers->seats[seat];
        char text[2 * ID_SIZE];
        snprintf(text, sizeof text, "%s%s", OFFER_PREFIXES[offer->kind],
                 offer->kind == OFFER_BOT ? BOT_NAMES[offer->bot] : offer->player);
        json_push(list, json_text(text));
    }
    return list;
}

cJSON *json_toss(const Toss *toss)
{
    cJSON *rounds = json_array();
    for (int round = 0; round < toss->rounds; round++)
        json_push(rounds, json_bytes(toss->pips[round], toss->seats));
    return rounds;
}

cJSON *json_turn(const Turn *turn, Millis deadline)
{
    cJSON *json = json_object();
    json_put(json, "action", json_word(turn->dice.count ? "move" : "roll"));
    json_put(json, "deadline", json_time(deadline));
    json_put(json, "dice", json_dice(&turn->dice));
    json_put(json, "number", json_int(turn->number));
    json_put(json, "roller", json_int(turn->roller));
    json_put(json, "seat", json_int(turn->holder));
    return json;
}
