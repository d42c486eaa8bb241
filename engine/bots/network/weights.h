/* Files of weights. Each begins with its version and the shape of its network, so that weights for other
 * inputs or another game are never mistaken for these. */
#pragma once

#include "base/text.h"
#include "engine/bots/network/network.h"

/* Appends a file that holds `network`. */
void weights_write(const Rules *rules, const Network *network, GString *out);

/* Finds the network in a file's bytes, which must outlive it. False if it does not fit the rules. */
bool weights_read(const Rules *rules, const char *bytes, size_t size, Network *out);

/* The network that is built in for the ruleset and its number of seats: whichever fits of the files whose
 * names are its id, a dot and anything. False if none does. */
bool weights_built_in(const Rules *rules, Network *out);
