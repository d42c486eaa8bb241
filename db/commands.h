/* Changing games. Players, bots, the clock and imports all come here, on the writer's thread. */
#pragma once

#include "db/games.h"
#include "db/store.h"
#include "engine/archive/audit.h"
#include "engine/game/decide.h"

/* Decides `command` for a loaded game, and appends what happens to the log and to `events`. */
bool commands_apply(Db *db, StoredGame *stored, const Command *command, EventList *events, Fault *fault);

/* Gives the game its id, secret and invite code, and then does the same. */
bool commands_create(Db *db, Command *command, bool public, StoredGame *out, EventList *events, Fault *fault);

/* Stores an archive that has passed `audit`, unless a game with its head is here already. Returns
 * whether it did. */
bool commands_import(Db *db, const Archive *archive, const Audit *audit, GameNumber *number);

typedef struct {
    GameNumber game;
    Command command;
} NumberedCommand;

/* Carries out a NumberedCommand for a caller who needs no answer. */
WriteFunction commands_run;
