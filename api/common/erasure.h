/* What follows the write of an erasure. */
#pragma once

#include "api/request/route.h"

/* Runs `write` to erase the player, withdraws them from their first few batches of games, and answers 204. A
 * background job does any more. */
bool erasure_submit(Request *request, const char *player, WriteHandler *write);
