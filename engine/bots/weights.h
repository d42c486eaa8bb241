/* Files of weights. Each begins with its version and the shape of its network, so that weights for other
 * inputs or another size are never mistaken for these. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/bots/network.h"

/* Appends a file that holds `network`. */
void weights_write(const Rules *rules, const WeightRow *network, Buffer *out);

/* The network in a file's bytes, which must outlive it; null if it does not fit the rules. */
const WeightRow *weights_read(const Rules *rules, const char *bytes, size_t size);

/* The network that is built in for the ruleset; null if it has none that fits. */
const WeightRow *weights_built_in(const Rules *rules);
