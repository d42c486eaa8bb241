#include "engine/formats/archive/audit.h"

#include "engine/commands/replay.h"
#include "engine/formats/archive/signature.h"
#include "engine/formats/record/chain.h"
#include "engine/formats/record/event_json.h"
#include "engine/game/dice.h"

#include <string.h>

const char *const CHECK_NAMES[] = {"ok", "failed", "pending", "manual", "none", NULL};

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

static void check_chain(const Archive *archive, Audit *audit)
{
    Digest previous = {0};
    for (int i = 0; i < archive->event_count; i++) {
        Event event = archive_event(archive, i);
        Digest hash = chain_hash(&previous, &event);
        previous = event.hash;
        if (memcmp(&hash, &previous, sizeof hash) == 0)
            continue;
        char hex[DIGEST_HEX_SIZE];
        Fault fault = {0};
        digest_to_hex(&hash, hex);
        fail(&fault, FAULT_INVALID_ARCHIVE, MESSAGE("audit_hash_differs", ARG_TEXT("hash", hex)));
        report(audit, &audit->chain, i + 1, &fault);
        return;
    }
}

/* Gives the secret, if the dice can be checked against it. */
static void check_secret(const Archive *archive, Audit *audit, Digest *secret)
{
    audit->dice = CHECK_PENDING;
    if (!archive->event_count || archive_event(archive, 0).type != EVENT_GAME_CREATED)
        return;
    Terms terms = archive_event(archive, 0).setup.terms;
    if (terms.dice_source == DICE_MANUAL)
        audit->dice = CHECK_MANUAL;
    int end = 0;
    while (end < archive->event_count && archive_event(archive, end).type != EVENT_GAME_FINISHED)
        end++;
    if (end == archive->event_count)
        return;
    *secret = archive_event(archive, end).secret;
    Digest commitment = dice_commitment(secret);
    Fault fault = {0};
    if (audit->dice == CHECK_MANUAL && !secret->present)
        return;
    if (audit->dice == CHECK_MANUAL)
        fail(&fault, FAULT_INVALID_ARCHIVE, MESSAGE("audit_secret_with_manual_dice"));
    else if (!secret->present)
        fail(&fault, FAULT_INVALID_ARCHIVE, MESSAGE("audit_secret_withheld"));
    else if (memcmp(&commitment, &terms.commitment, sizeof commitment) != 0)
        fail(&fault, FAULT_INVALID_ARCHIVE, MESSAGE("audit_secret_not_committed"));
    if (fault.code)
        report(audit, &audit->dice, end + 1, &fault);
    else
        audit->dice = CHECK_OK;
}

static bool dice_match_secret(const Game *game, const Event *event, const Digest *secret, Fault *fault)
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
           fail_because(fault, FAULT_INVALID_ARCHIVE, MESSAGE("audit_throw_differs"));
}

static void check_play(const Archive *archive, Audit *audit)
{
    Digest secret = {0};
    check_secret(archive, audit, &secret);
    Fault fault = {0}, wrong_throw = {0};
    g_autoptr(GArray) undo_stack = undo_stack_new();
    for (int i = 0; i < archive->event_count; i++) {
        Event event = archive_event(archive, i);
        bool fair = audit->dice != CHECK_OK || dice_match_secret(&audit->game, &event, &secret, &wrong_throw);
        if (!replay_next(&audit->game, undo_stack, &event, &fault)) {
            report(audit, &audit->rules, i + 1, &fault);
            /* Past a broken rule there is no telling which throws were due. */
            if (audit->dice == CHECK_OK && audit->game.status != GAME_FINISHED)
                audit->dice = CHECK_PENDING;
            break;
        }
        if (!fair)
            report(audit, &audit->dice, i + 1, &wrong_throw);
    }
}

static bool unreadable_event(const Archive *archive, Fault *fault)
{
    *fault = archive->unreadable;
    fault->seq = archive->event_count + 1;
    return fail_because(fault, FAULT_INVALID_ARCHIVE, MESSAGE("audit_event_unreadable"));
}

/* Only the chain ties the events to the hash that is signed. */
static void check_signature(const Archive *archive, Audit *audit)
{
    audit->signature = archive->signature.given ? CHECK_FAILED : CHECK_NONE;
    if (audit->chain != CHECK_OK || !archive_signature_holds(archive, LABELS_AS_WRITTEN))
        return;
    audit->signature = CHECK_OK;
    audit->signed_by = archive->signature.key;
}

/* The log itself shows this, so it is known wherever the archive goes. */
static void find_typist(const Archive *archive, Audit *audit)
{
    audit->typed = audit->game.version && game_has_single_recorder(&audit->game);
    const char *name = archive_name_of(archive, audit->game.seats[0].player);
    if (audit->typed && name)
        text_copy(audit->typist, NAME_SIZE, name);
}

void audit_archive(const Archive *archive, Audit *out)
{
    *out = (Audit){.events = archive->event_count, .head = archive_head(archive)};
    check_play(archive, out);
    check_chain(archive, out);
    if (archive->unreadable.code) {
        Fault fault = {0};
        unreadable_event(archive, &fault);
        report(out, &out->rules, fault.seq, &fault);
        out->chain = CHECK_FAILED;
    }
    check_signature(archive, out);
    find_typist(archive, out);
}

bool audit_require_finished(Audit *audit)
{
    if (!audit->problem.code && audit->game.status != GAME_FINISHED)
        fail(&audit->problem, FAULT_INVALID_ARCHIVE,
             MESSAGE("archive_unfinished", ARG_INT("events", audit->events)));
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
    json_put(json, "signature", json_word(CHECK_NAMES[audit->signature]));
    json_put(json, "signed_by", json_digest(&audit->signed_by));
    cJSON *typist = json_put(json, "typed_by", audit->typed ? json_object() : json_null());
    if (audit->typed) {
        json_put(typist, "id", json_text(audit->game.seats[0].player));
        json_put(typist, "name", json_text(audit->typist));
    }
    cJSON *problem = json_put(json, "problem", audit->problem.code ? json_object() : json_null());
    if (audit->problem.code) {
        json_put(problem, "seq", json_int_or_null(audit->problem.seq ? audit->problem.seq : NONE));
        json_put(problem, "detail", json_text(fault_text(&audit->problem).text));
    }
    return json;
}

bool archive_replay(const Archive *archive, int seq, Game *game, Fault *fault)
{
    *game = (Game){0};
    g_autoptr(GArray) undo_stack = undo_stack_new();
    bool valid = true;
    for (int i = 0; valid && i < archive->event_count && i < seq; i++) {
        Event event = archive_event(archive, i);
        valid = replay_next(game, undo_stack, &event, fault);
    }
    return valid &&
           (seq <= archive->event_count || !archive->unreadable.code || unreadable_event(archive, fault));
}
