/* The game's values in JSON, both ways. Those in events are written with their keys sorted, as the chain
 * needs. */
#pragma once

#include "base/fields.h"
#include "engine/game/event.h"

cJSON *json_bytes(const uint8_t *numbers, int count);
cJSON *json_position(const Position *position);
cJSON *json_dice(const Dice *dice);
cJSON *json_seat_list(const SeatList *list);
cJSON *json_captured(const Capture *captured);
cJSON *json_moves(const Move *moves, int count);
cJSON *json_option_value(const Option *option, int choice);
cJSON *json_options(const Variant *variant);          /* all of them */
cJSON *json_recorded_options(const Variant *variant); /* those that game_created names */
cJSON *json_offers(const SeatOffers *offers);
cJSON *json_toss(const Toss *toss);
cJSON *json_turn(const Turn *turn, Millis deadline);

FieldReader read_start_position; /* Setup, whose ruleset is already known */
FieldReader read_any_position;   /* Position, laid out as on the largest board */
FieldReader read_turn;           /* Turn, with no deadline */
FieldReader read_entropy;        /* char[ENTROPY_SIZE] */
FieldReader read_dice;           /* Dice */
FieldReader read_captured;       /* Capture */
FieldReader read_ruleset;        /* const Ruleset * */
FieldReader read_options;        /* Variant, whose ruleset is already known */
FieldReader read_offers;         /* SeatOffers */
FieldReader read_toss;           /* Toss */
FieldReader read_seat_list;      /* SeatList */
