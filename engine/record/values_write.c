#include "engine/record/values.h"

#include "engine/base/memory.h"

#include <stdio.h>

static cJSON *json_counts_at(const Position *position, int point)
{
    cJSON *counts = json_array();
    for (Seat seat = 0; seat < position->seats; seat++)
        json_push(counts, json_int(position->counters[seat][point]));
    return counts;
}

cJSON *json_position(const Position *position)
{
    if (!position->seats)
        return json_null();
    cJSON *json = json_object();
    json_put(json, "hand", json_counts_at(position, HAND));
    json_put(json, "off", json_counts_at(position, OFF));
    cJSON *stacks = json_put(json, "stacks", json_array());
    for (int point = 1; point <= POINTS; point++) {
        for (Seat seat = 0; seat < position->seats; seat++) {
            if (!position->counters[seat][point])
                continue;
            cJSON *stack = json_push(stacks, json_object());
            json_put(stack, "count", json_int(position->counters[seat][point]));
            json_put(stack, "point", json_int(point));
            json_put(stack, "seat", json_int(seat));
        }
    }
    return json;
}

cJSON *json_dice(const Dice *dice)
{
    return json_bytes(dice->pips, dice->count);
}

cJSON *json_seat_list(const SeatList *list)
{
    return json_bytes(list->seats, list->count);
}

cJSON *json_captured(const Capture *captured)
{
    cJSON *list = json_array();
    if (captured->count) {
        cJSON *victim = json_push(list, json_object());
        json_put(victim, "count", json_int(captured->count));
        json_put(victim, "seat", json_int(captured->seat));
    }
    return list;
}

cJSON *json_moves(const Move *moves, int count)
{
    cJSON *list = json_array();
    for (int i = 0; i < count; i++) {
        cJSON *move = json_push(list, json_object());
        json_put(move, "captured", json_captured(&moves[i].captured));
        json_put(move, "die", json_int(moves[i].die));
        json_put(move, "from", json_int(moves[i].from));
        json_put(move, "to", json_int(moves[i].to));
    }
    return list;
}

cJSON *json_option_value(const Option *option, int choice)
{
    const char *value = option->values[choice];
    return option->literal ? allocated(cJSON_CreateRaw(value)) : json_word(value);
}

cJSON *json_options(const Variant *variant)
{
    cJSON *json = json_object();
    const Option *const *options = variant->ruleset->options;
    for (int i = 0; options[i]; i++)
        json_put(json, options[i]->name, json_option_value(options[i], variant->choices[i]));
    return json;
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

cJSON *json_opening(const Opening *opening)
{
    cJSON *rounds = json_array();
    for (int round = 0; round < opening->rounds; round++)
        json_push(rounds, json_bytes(opening->pips[round], opening->seats));
    return rounds;
}
