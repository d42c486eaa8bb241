/* The server's own commands for several games, decided from one reading and committed together. */
#pragma once

#include "db/actions/commands.h"
#include "db/games/lists.h"
#include "db/store/job.h"

enum { BATCH_GAMES = 16 };

/* Fills in a command for the game. It carries the game's version, so if anything has happened in the
 * meantime it is refused, and nothing is done twice. */
typedef void CommandChooser(const Game *game, Command *command, void *context);

/* Ends the caller's read transaction, which found `due`. Returns how many of the games are due no longer. */
int commands_run_batch(const JobContext *context, const ListPlace *due, int count, CommandChooser *choose);
