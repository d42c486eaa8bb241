/* Who pays for a game: the address that last played in it, or else the one that made it. The bots take payers
 * in turn, and what a game stores while no person is playing comes out of its payer's budget (storage.h). */
#pragma once

#include "db/games/games.h"
#include "db/store/storage.h"
#include "engine/commands/decide.h"

/* Added to the client key in a game's `payer`, so that an address's games that play themselves queue apart
 * from those that its people are waiting on. */
enum { PLAYS_ITSELF = 1 };

/* Whether the bots leave the games with this `payer` alone until its budget has refilled. */
bool payers_is_paused(int64_t payer);

/* These refuse a request whose sender may not store what it would. The server's own commands pass. */
bool payers_admit_game(Db *db, const Setup *setup, Fault *fault);
bool payers_admit_command(Db *db, CommandKind kind, Fault *fault);

/* Charges for the events that a command has added to `before`, which is null for a new game. */
void payers_charge(Db *db, const StoredGame *stored, const Game *before, CommandKind kind);

/* The same pair for a game that is stored whole. */
bool payers_admit_import(Db *db, Fault *fault);
void payers_charge_import(Db *db, int events);
