/* Changing games. Players, bots and the clock all come here, on the writer's thread. */
#pragma once

#include "db/games/games.h"
#include "db/store/batch.h"
#include "engine/commands/decide.h"

/* Decides `command` for a loaded game, and appends what happens to the log and to `events`. */
bool commands_apply(Db *db, StoredGame *stored, const Command *command, GArray *events, Fault *fault);

/* Gives the game its id, secret and invite code, and then does the same. */
bool commands_create(Db *db, Command *command, bool public, StoredGame *out, GArray *events, Fault *fault);

/* Starts a game of a tournament. Each seat is offered to a player, who has consented by entering. */
void commands_start_table(Db *db, const Setup *setup, bool public, const char *tournament, char id[ID_SIZE]);

/* Records or withdraws the wish of the command's player to call the game off, and ends it once all agree. */
bool commands_offer_abandon(Db *db, StoredGame *stored, const Command *asked, bool offered, GArray *events,
                            Fault *fault);

typedef struct {
    GameNumber game;
    Command command;
} NumberedCommand;

/* Carries out a NumberedCommand for a caller who needs no answer. */
WriteFunction commands_run;
