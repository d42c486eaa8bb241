#include "api/views/feeds.h"

#include "base/memory.h"
#include "db/games/games.h"
#include "db/games/log.h"
#include "engine/formats/record/event_json.h"

#include <assert.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 256 };

struct Feeds {
    const Freshness *freshness;
    uint8_t key[crypto_shorthash_KEYBYTES];
    Feed slots[SLOTS];
};

Feeds *feeds_new(const Freshness *freshness)
{
    Feeds *feeds = allocate_zeroed(sizeof *feeds);
    feeds->freshness = freshness;
    crypto_shorthash_keygen(feeds->key);
    return feeds;
}

void feeds_free(Feeds *feeds)
{
    for (Feed *feed = feeds->slots; feed < feeds->slots + SLOTS; feed++)
        for (int i = 0; i < FEED_EVENTS; i++)
            buffer_free(&feed->texts[i]);
    free(feeds);
}

bool feed_reaches_back_to(const Feed *feed, int after)
{
    return feed->version - after <= FEED_EVENTS;
}

const Buffer *feed_event(const Feed *feed, int seq)
{
    assert(feed->seqs[seq % FEED_EVENTS] == seq);
    return &feed->texts[seq % FEED_EVENTS];
}

/* The first event after `after` that the feed should have and lacks, or 0. */
static int first_lacking(const Feed *feed, int after)
{
    if (!feed_reaches_back_to(feed, after))
        return 0;
    while (after < feed->version && feed->seqs[(after + 1) % FEED_EVENTS] == after + 1)
        after++;
    return after < feed->version ? after + 1 : 0;
}

static void keep_event(const Event *event, void *context)
{
    Feed *feed = context;
    int place = event->seq % FEED_EVENTS;
    feed->seqs[place] = event->seq;
    feed->texts[place].size = 0;
    json_write(event_to_json(event, FORM_PUBLIC), &feed->texts[place]);
}

/* Events never change, so those that it has of the same game stay good. */
static bool fill(Feed *feed, Db *db, const char *id, int after, Fault *fault)
{
    StoredGame stored;
    if (!games_load_by_id(db, id, &stored, fault))
        return false;
    if (stored.number != feed->number)
        memset(feed->seqs, 0, sizeof feed->seqs);
    text_copy(feed->id, ID_SIZE, stored.id);
    feed->number = stored.number;
    feed->version = stored.game.version;
    feed->finished = stored.game.status == GAME_FINISHED;
    int first = first_lacking(feed, after);
    if (!first)
        return true;
    bool sound = log_visit(db, feed->number, first - 1, feed->version - first + 1, keep_event, feed, fault) &&
                 (!first_lacking(feed, after) || fail(fault, FAULT_DAMAGED, "It is missing."));
    return sound || log_damaged_at(fault, first_lacking(feed, after));
}

const Feed *feeds_get(Feeds *feeds, Db *db, const char *id, int after, Fault *fault)
{
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, (const uint8_t *)id, strlen(id), feeds->key);
    Feed *feed = &feeds->slots[hash % SLOTS];
    if (feed->number && strcmp(feed->id, id) == 0 &&
        freshness_holds(feeds->freshness, feed->number, feed->mark) && !first_lacking(feed, after))
        return feed;
    int64_t mark = freshness_mark(feeds->freshness);
    db_begin_reading(db);
    bool filled = fill(feed, db, id, after, fault);
    if (!db_end_reading(db, fault) || !filled)
        return NULL;
    feed->mark = mark;
    return feed;
}
