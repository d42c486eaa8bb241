#include "db/actions/commands.h"

#include "db/games/derived.h"
#include "db/games/log.h"
#include "db/people/players.h"
#include "db/webhooks/outbox.h"
#include "engine/game/dice.h"
#include "system/clock.h"
#include "system/random_id.h"

#include <sodium.h>

static void save(Db *db, const StoredGame *stored, const Game *before, const EventList *events)
{
    LogRows rows;
    log_encode(events, &rows);
    log_append(db, stored->number, &rows);
    log_rows_free(&rows);
    derived_write(db, stored, before);
    outbox_announce(db, stored, before);
}

bool commands_apply(Db *db, StoredGame *stored, const Command *command, EventList *events, Fault *fault)
{
    if (!games_require_sound(stored, fault))
        return false;
    if (stored->imported)
        return fail(fault, FAULT_FORBIDDEN, "An imported game is read-only.");
    if (command->kind == COMMAND_TAKE_SEAT && !players_require(db, command->player, fault))
        return false;
    Game before = stored->game;
    if (!game_decide(&stored->game, command, &stored->secret, wall_clock(), events, fault))
        return false;
    if (events->count)
        save(db, stored, &before, events);
    return true;
}

static bool challenged_players_exist(Db *db, const SeatOffers *offers, Fault *fault)
{
    for (Seat seat = 0; seat < offers->count; seat++) {
        char name[NAME_SIZE];
        if (offers->seats[seat].kind != OFFER_PLAYER ||
            players_find_name(db, offers->seats[seat].player, name))
            continue;
        fail_field(fault, "", "challenges a player who does not exist.");
        fail_at_index(fault, seat);
        return fail_within(fault, "seats");
    }
    return true;
}

bool commands_create(Db *db, Command *command, bool public, StoredGame *out, EventList *events, Fault *fault)
{
    Setup *setup = &command->setup;
    if (!players_require(db, command->player, fault) || !challenged_players_exist(db, &setup->offers, fault))
        return false;
    *out = (StoredGame){.public = public};
    random_id(out->id);
    random_id(out->invite);
    text_copy(setup->game, ID_SIZE, out->id);
    text_copy(setup->terms.creator, ID_SIZE, command->player);
    if (setup->terms.dice_source == DICE_SERVER) {
        out->secret.present = true;
        randombytes_buf(out->secret.bytes, DIGEST_BYTES);
        setup->terms.commitment = dice_commitment(&out->secret);
    }
    if (!game_decide(&out->game, command, &out->secret, wall_clock(), events, fault))
        return false;
    games_insert(db, out, NULL);
    save(db, out, NULL, events);
    return true;
}

bool commands_run(Db *db, void *context, Fault *fault)
{
    const NumberedCommand *numbered = context;
    StoredGame stored;
    EventList events = {0};
    bool done = games_load(db, numbered->game, &stored, fault) &&
                commands_apply(db, &stored, &numbered->command, &events, fault);
    event_list_free(&events);
    return done;
}
