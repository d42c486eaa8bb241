/* The operator's answers, in words. */
#pragma once

#include "base/json.h"

typedef void Printer(const cJSON *answer);

Printer print_players, print_messages, print_acts, print_link;

/* These append a phrase that lets the operator recognise the thing. */
typedef void Describer(const cJSON *answer, GString *out);

Describer describe_player, describe_game, describe_message;
