/* The hash chain, which ties each event to all before it. */
#pragma once

#include "engine/game/event.h"

/* SHA-256 of the previous hash as hex, if there is one, followed by the event's RFC 8785 JSON. */
Digest chain_hash(const Digest *previous, const Event *event);
