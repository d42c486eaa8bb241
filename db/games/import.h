/* Storing a game from elsewhere, and taking it off a player's list. All that can be is done beforehand, off
 * the writer's thread. */
#pragma once

#include "db/games/games.h"
#include "db/games/log.h"
#include "engine/formats/archive/audit.h"

/* Start from {0}. */
typedef struct {
    Game game;
    GArray *rows;                           /* of the log */
    char players[ARCHIVE_PLAYERS][ID_SIZE]; /* those who may have a label, and then "" */
    char *labels;
    Details details;
    bool from_sheet;

    Signature signature; /* whether or not it holds */
    Check verdict;       /* on that, in the file as it was sent */
    bool holds_as_stored;
    char *as_written; /* the names and details, if the signature holds only as the file wrote them */
} Import;

/* Refuses, with the seq of the first bad event, all but a finished game that passes its audit. */
bool import_prepare(const Archive *archive, Import *out, Fault *fault);

/* Takes a log that is known to keep the rules, and the state that it gives. */
void import_encode(const Archive *archive, const Game *game, Import *out);

/* Stores it under a fresh id, and returns true, unless it is here already: a game has its head, and was
 * played here, or has the same labels and signature, or is on the importer's list while this file has no
 * signature that holds. `importer` is null for the operator. */
bool import_store(Db *db, const Import *import, const char *importer, GameNumber *number);

/* Where the file's labels are not those of a stored game with the same log. */
typedef struct {
    bool names, title, place, date;
} Differences;
Differences import_compare(Db *db, const Import *import, const StoredGame *stored);

void import_free(Import *import);

/* Takes a game off the player's list, or returns false if it is not there. Its names, details and signature
 * go too, unless the operator or another player has sent the same. */
bool imports_remove(Db *db, const char *player, GameNumber game);

/* Does that for some of their imports, few enough to delay no move. True if more may be left. */
bool imports_remove_some(Db *db, const char *player);
