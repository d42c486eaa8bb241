#include "db/actions/announce.h"

#include "db/people/blocks.h"
#include "db/store/transaction.h"
#include "db/webhooks/outbox.h"

#include <string.h>

static void tell(Db *db, const char *player, GameNumber game, int message)
{
    changes_add(&transaction_of(db)->changes, (Update){topic_of_player(player), game, message});
}

/* The creator of a game need have no seat, and whoever has just lost one should hear of that. */
static void tell_players(Db *db, const StoredGame *stored, const Game *before)
{
    const Game *game = &stored->game;
    bool creator_told = false;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const char *player = game->seats[seat].player;
        if (*player && seat == game_first_seat_like(game, seat))
            tell(db, player, stored->number, 0);
        if (before && *before->seats[seat].player && strcmp(before->seats[seat].player, player) != 0)
            tell(db, before->seats[seat].player, stored->number, 0);
        creator_told |= strcmp(player, game->terms.creator) == 0;
    }
    if (!creator_told)
        tell(db, game->terms.creator, stored->number, 0);
}

void announce_events(Db *db, const StoredGame *stored, const Game *before, const GArray *events,
                     const char *by)
{
    tell_players(db, stored, before);
    outbox_announce(db, stored, before);
    outbox_announce_seats(db, stored, before, events, by);
}

void announce_game(Db *db, const StoredGame *stored)
{
    transaction_mark_changed(db, stored->number);
    if (stored->imported)
        return;
    tell_players(db, stored, NULL);
    outbox_move_reminder(db, stored);
}

/* The writer's other devices are told too, but nobody is called to read their own words. */
void announce_message(Db *db, const StoredGame *stored, const char *writer, int seq)
{
    const Game *game = &stored->game;
    unsigned hearers = 0;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const char *player = game->seats[seat].player;
        if (!*player || seat != game_first_seat_like(game, seat) || !game_seated_since(game, player) ||
            blocks_exist(db, player, writer))
            continue;
        tell(db, player, stored->number, seq);
        hearers |= (unsigned)(strcmp(player, writer) != 0) << seat;
    }
    outbox_announce_message(db, stored, hearers);
}
