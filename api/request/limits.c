#include "api/request/limits.h"

#include "api/request/course.h"
#include "db/people/tokens.h"

#include <sodium.h>
#include <string.h>

const Limit SMALL_CHANGES = {"small changes from this address", 2000, 3600, true};

static bool is_unlimited(const Request *request)
{
    return request->services->settings.no_rate_limit;
}

static bool require_token_in(Request *request, const Bucket *bucket, const char *what, const char *whose)
{
    int wait = request->answer.retry_seconds = bucket_wait(bucket, 1);
    return !wait || fail(&request->fault, FAULT_RATE_LIMITED,
                         "Too many %s%s: the limit is %.0f at once, then %.0f an hour. Try again in %d s.",
                         what, whose, bucket->burst, bucket->an_hour, wait);
}

static bool admit(Request *request, const Limit *limit, bool counts)
{
    if (!limit || is_unlimited(request) || request->course->is_retry)
        return true;
    bool by_player = !limit->by_address;
    double players = by_player ? PLAYERS_AN_ADDRESS : 1;
    Bucket of_player = {limit, share_of(request->player, strlen(request->player)), limit->burst,
                        limit->an_hour};
    Bucket of_address = {limit, request_share(request), players * limit->burst, players * limit->an_hour};
    if ((by_player && !require_token_in(request, &of_player, limit->what, "")) ||
        !require_token_in(request, &of_address, limit->what, by_player ? " from this address" : ""))
        return false;
    if (counts && by_player)
        bucket_take(&of_player, 1);
    if (counts)
        bucket_take(&of_address, 1);
    return true;
}

bool limits_admit(Request *request, const Limit *limit)
{
    return admit(request, limit, true);
}

/* Hashing first hides even the secret's length. */
bool limits_check_secret(Request *request, const Limit *limit, const char *secret, const char *guess,
                         FaultCode code, const char *detail)
{
    Digest expected = tokens_hash(secret), given = tokens_hash(guess);
    bool right = sodium_memcmp(expected.bytes, given.bytes, DIGEST_BYTES) == 0;
    return admit(request, limit, !right) && (right || fail(&request->fault, code, "%s", detail));
}

/* What an hour allows comes in bursts of a minute's worth. */
static Bucket work_bucket(const Request *request, Lane lane)
{
    static const char kinds[LANES];
    double an_hour = request->services->settings.work_seconds_per_address;
    return (Bucket){&kinds[lane], request_share(request), an_hour / 60, an_hour};
}

bool limits_admit_work(Request *request, Lane lane)
{
    Bucket bucket = work_bucket(request, lane);
    int wait = request->answer.retry_seconds = is_unlimited(request) ? 0 : bucket_wait(&bucket, 0);
    return !wait || fail(&request->fault, FAULT_RATE_LIMITED,
                         "This address has had its share of the server's time for requests like this. Try "
                         "again in %d s.",
                         wait);
}

void limits_count_work(const Request *request, Lane lane, double seconds)
{
    Bucket bucket = work_bucket(request, lane);
    if (!is_unlimited(request))
        bucket_take(&bucket, seconds);
}
