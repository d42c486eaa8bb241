#include "engine/archive/audit.h"

#include "engine/commands/replay.h"
#include "engine/game/dice.h"
#include "engine/record/chain.h"
#include "engine/record/event_json.h"

#include <string.h>

static const char *const CHECK_NAMES[] = {"ok", "failed", "pending", "manual", NULL};

/* Fails one check, and keeps the fault if it is about the earliest bad event so far. */
static void report(Audit *audit, Check *check, int seq, const Fault *fault)
{
    *check = CHECK_FAILED;
    if (audit->problem.code && audit->problem.seq <= seq)
        return;
    audit->problem = *fault;
    audit->problem.code = FAULT_INVALID_ARCHIVE;
    audit->problem.seq = seq;
}

static void check_chain(const EventList *events, Audit *audit)
{
    Digest previous = {0};
    for (int i = 0; i < events->count; i++) {
        Digest hash = chain_hash(&previous, &events->items[i]);
        previous = events->items[i].hash;
        if (memcmp(&hash, &previous, sizeof hash) == 0)
            continue;
        char hex[DIGEST_HEX_SIZE];
        Fault fault = {0};
        digest_to_hex(&hash, hex);
        fail(&fault, FAULT_INVALID_ARCHIVE, "Expected the hash %s: the log has been altered here.", hex);
        report(audit, &audit->chain, i + 1, &fault);
        return;
    }
}

/* The secret that the dice can be checked against, or null. */
static const Digest *check_secret(const EventList *events, Audit *audit)
{
    audit->dice = CHECK_PENDING;
    if (!events->count || events->items[0].type != EVENT_GAME_CREATED)
        return NULL;
    const Terms *terms = &events->items[0].setup.terms;
    if (terms->dice_source == DICE_MANUAL)
        audit->dice = CHECK_MANUAL;
    int end = 0;
    while (end < events->count && events->items[end].type != EVENT_GAME_FINISHED)
        end++;
    if (end == events->count)
        return NULL;
    const Digest *secret = &events->items[end].secret;
    Digest commitment = dice_commitment(secret);
    Fault fault = {0};
    if (audit->dice == CHECK_MANUAL && !secret->present)
        return NULL;
    if (audit->dice == CHECK_MANUAL)
        fail(&fault, FAULT_INVALID_ARCHIVE, "Expected no secret with manual dice.");
    else if (!secret->present)
        fail(&fault, FAULT_INVALID_ARCHIVE, "Expected the secret to be revealed, but it is withheld.");
    else if (memcmp(&commitment, &terms->commitment, sizeof commitment) != 0)
        fail(&fault, FAULT_INVALID_ARCHIVE, "Expected a secret whose SHA-256 is the game's commitment.");
    if (fault.code) {
        report(audit, &audit->dice, end + 1, &fault);
        return NULL;
    }
    audit->dice = CHECK_OK;
    return secret;
}

static bool dice_are_true(const Game *game, const Event *event, const Digest *secret, Fault *fault)
{
    bool rolls = event->type == EVENT_DICE_ROLLED && game->status == GAME_ACTIVE;
    bool tosses = event->type == EVENT_GAME_STARTED && game->version && game->terms.first_seat == NONE;
    if (!rolls && !tosses)
        return true;
    Event expected = *event;
    if (rolls)
        expected.dice = dice_roll(game, secret);
    else
        dice_throw_toss(game, secret, &expected.toss);
    return event_matches(event, &expected, fault) ||
           fail_because(fault, FAULT_INVALID_ARCHIVE, "The secret gives another throw. ");
}

static void check_play(const EventList *events, Audit *audit)
{
    const Digest *secret = check_secret(events, audit);
    Fault fault = {0};
    for (int i = 0; i < events->count; i++) {
        Fault wrong_throw;
        bool fair =
            audit->dice != CHECK_OK || dice_are_true(&audit->game, &events->items[i], secret, &wrong_throw);
        if (!replay_event(&audit->game, &events->items[i], &fault)) {
            report(audit, &audit->rules, i + 1, &fault);
            /* Past a broken rule there is no telling which throws were due. */
            if (audit->dice == CHECK_OK && audit->game.status != GAME_FINISHED)
                audit->dice = CHECK_PENDING;
            return;
        }
        if (!fair)
            report(audit, &audit->dice, i + 1, &wrong_throw);
    }
}

static bool unreadable_event(const Archive *archive, Fault *fault)
{
    *fault = archive->unreadable;
    fault->seq = archive->events.count + 1;
    return fail_because(fault, FAULT_INVALID_ARCHIVE, "The event cannot be read: ");
}

void audit_archive(const Archive *archive, Audit *out)
{
    const EventList *events = &archive->events;
    *out = (Audit){.events = events->count};
    if (events->count)
        out->head = events->items[events->count - 1].hash;
    check_play(events, out);
    check_chain(events, out);
    if (archive->unreadable.code) {
        Fault fault;
        unreadable_event(archive, &fault);
        report(out, &out->rules, fault.seq, &fault);
        out->chain = CHECK_FAILED;
    }
}

bool audit_require_finished(Audit *audit)
{
    if (!audit->problem.code && audit->game.status != GAME_FINISHED)
        fail(&audit->problem, FAULT_INVALID_ARCHIVE,
             "The game is unfinished: its log is sound, but stops after event %d with no result.",
             audit->events);
    return !audit->problem.code;
}

cJSON *audit_to_json(const Audit *audit)
{
    cJSON *json = json_object();
    json_put(json, "ok", json_bool(!audit->problem.code));
    json_put(json, "finished", json_bool(audit->game.status == GAME_FINISHED));
    json_put(json, "events", json_int(audit->events));
    json_put(json, "head", json_digest(&audit->head));
    json_put(json, "chain", json_word(CHECK_NAMES[audit->chain]));
    json_put(json, "rules", json_word(CHECK_NAMES[audit->rules]));
    json_put(json, "dice", json_word(CHECK_NAMES[audit->dice]));
    cJSON *problem = json_put(json, "problem", audit->problem.code ? json_object() : json_null());
    if (audit->problem.code) {
        json_put(problem, "seq", json_int_or_null(audit->problem.seq ? audit->problem.seq : NONE));
        json_put(problem, "detail", json_text(audit->problem.detail));
    }
    return json;
}

bool archive_replay(const Archive *archive, int seq, Game *game, Fault *fault)
{
    *game = (Game){0};
    for (int i = 0; i < archive->events.count && i < seq; i++)
        if (!replay_event(game, &archive->events.items[i], fault))
            return false;
    return seq <= archive->events.count || !archive->unreadable.code || unreadable_event(archive, fault);
}
