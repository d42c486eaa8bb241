/* What follows the write of an erasure. */
#pragma once

#include "api/request/route.h"

/* Has `write` erase the player, withdraws them from as many games as anybody ordinarily has, and answers 204.
 * Any more are left in the background. */
bool erasure_submit(Request *request, const char *player, WriteHandler *write);
