/* Rate limits, by player and by address. Any thread may check one, so a limit that depends on what a write
 * finds is checked in that write. */
#pragma once

#include "api/request/request.h"

/* Anybody can create players, so an address may have only as much as this many of them. */
enum { PLAYERS_PER_ADDRESS = 100 };

/* A constant, beside the handler that it guards. One by address must have room for a whole club. */
typedef struct {
    const char *message_id; /* of the refusal, which has the places {burst}, {per_hour} and {seconds} */
    int burst, per_hour;
    bool by_address;
} Limit;

/* For the writes that add no event, and need no limit of their own. Each stores a row, if only that of its
 * idempotency key, or outdates a cache. */
extern const Limit SMALL_CHANGES;

/* Counts the request against a limit, which may be null, or refuses it. */
bool limits_admit(Request *request, const Limit *limit);

/* The same, counted against something that the request names, such as an e-mail address, whoever asks. */
bool limits_admit_named(Request *request, const Limit *limit, const char *name);

/* Compares in constant time, and refuses a wrong guess with `code` and `refusal`. Only wrong guesses count,
 * but over the limit the right one is refused too, so that it cannot be told apart. */
bool limits_check_secret(Request *request, const Limit *limit, const char *secret, const char *guess,
                         FaultCode code, Message refusal);

/* The first refuses an address that has used up its CPU time in a pool. The second adds to the time used. */
bool limits_admit_work(Request *request, Pool pool);
void limits_count_work(const Request *request, Pool pool, double seconds);
