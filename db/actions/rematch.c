#include "db/actions/rematch.h"

#include "db/actions/announce.h"
#include "db/actions/edits.h"
#include "db/people/players.h"

#include <string.h>

bool rematch_require_allowed(const StoredGame *played, const char *player, Fault *fault)
{
    const Game *game = &played->game;
    if (!games_require_changeable(played, fault))
        return false;
    if (!game_seated_since(game, player))
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("rematch_needs_seat"));
    if (game->status != GAME_FINISHED)
        return fail(fault, FAULT_FORBIDDEN, MESSAGE("rematch_too_early"));
    return game->result.reason != END_CANCELLED ||
           fail(fault, FAULT_FORBIDDEN, MESSAGE("rematch_of_cancelled"));
}

bool rematch_find(Db *db, const StoredGame *played, StoredGame *out, bool *found, Fault *fault)
{
    Fault loading = {0};
    *found = played->rematch[0] && games_load_by_id(db, played->rematch, out, &loading) &&
             !(out->game.status == GAME_FINISHED && out->game.result.reason == END_CANCELLED);
    /* One that was lost to damage, and left out of a salvaged database, is as good as cancelled. */
    if (!loading.code || loading.code == FAULT_NOT_FOUND)
        return true;
    *fault = loading;
    return false;
}

static SeatOffer offer_again(Db *db, const GameSeat *seat, const char *creator)
{
    char name[NAME_SIZE];
    if (seat->bot != NONE)
        return (SeatOffer){OFFER_BOT, seat->bot};
    if (strcmp(seat->player, creator) == 0)
        return (SeatOffer){OFFER_ME};
    if (!players_find_name(db, seat->player, name))
        return (SeatOffer){OFFER_INVITE};
    SeatOffer offer = {OFFER_PLAYER};
    text_copy(offer.player, ID_SIZE, seat->player);
    return offer;
}

static bool create(Db *db, StoredGame *played, Command *command, StoredGame *out, GArray *events,
                   Fault *fault)
{
    const Game *game = &played->game;
    command->kind = COMMAND_CREATE;
    command->setup =
        (Setup){.terms = game->terms, .offers.count = game->contest.rules.seats, .position = game->given};
    if (command->seat != NONE && !game_is_all_held_by(game, command->player))
        return fail_field(fault, "first_seat", MESSAGE("first_seat_needs_every_seat"));
    if (command->seat != NONE)
        command->setup.terms.first_seat = command->seat;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        command->setup.offers.seats[seat] = offer_again(db, &game->seats[seat], command->player);
    /* The same people at the same real table. Anywhere else, the details were another person's words. */
    Details details = played->details;
    details.date[0] = '\0';
    if (strcmp(game->terms.creator, command->player) == 0 && game_is_all_held_by(game, command->player))
        command->details = &details;
    bool created = commands_create(db, command, played->public, out, events, fault);
    command->details = NULL;
    if (!created)
        return false;
    text_copy(played->rematch, ID_SIZE, out->id);
    games_store_unlogged(db, played);
    announce_game(db, played);
    return true;
}

bool rematch_join(Db *db, StoredGame *stored, const Command *asked, bool *created, GArray *events,
                  Fault *fault)
{
    StoredGame played = *stored;
    Command command = *asked;
    bool found;
    if (!rematch_require_allowed(&played, command.player, fault) ||
        !rematch_find(db, &played, stored, &found, fault))
        return false;
    *created = !found;
    if (!found)
        return create(db, &played, &command, stored, events, fault);
    command.kind = COMMAND_ACCEPT;
    return !game_keeps_seat_for(&stored->game, command.player) ||
           commands_apply(db, stored, &command, events, fault);
}
