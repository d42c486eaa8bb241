/* What handlers share: loading the game in the path, and submitting a command to it. */
#pragma once

#include "api/request/route.h"
#include "db/actions/commands.h"

#include <limits.h>

/* For a change, this also holds If-Match to the ETag that a GET of the game would give. */
bool load_game(Request *request, Db *db, StoredGame *out);

/* The game just after the event that the query's `at` names, if it does. `now` may be null. */
bool load_game_at(Request *request, StoredGame *out, Game *now);

/* Answers a change with the game, whose names have been loaded, and with the events that it added, which may
 * be null. A 201 gets its Location. */
bool answer_game(Request *request, int status, const StoredGame *stored, const EventList *events);

typedef struct Change Change;
struct Change {
    Request *request;
    Command command;
    const char *invite;
    bool unlisted; /* of a game to be created */
    bool created;  /* the answer is a 201 */
    StoredGame stored;
    EventList events;

    /* What the writer does with the loaded game, if not just the command. */
    bool (*write)(Db *db, Change *change, Fault *fault);
    void *extra;
    void (*release_extra)(void *extra);
};

/* The request's state: a command from its player, for the handler to fill in. */
Change *change_begin(Request *request, CommandKind kind);

/* Sets `extra` as request_keep sets a request's state. */
void *change_keep(Change *change, size_t size, void (*release)(void *extra));

/* Has the writer carry it out, and answers with the game and the new events. */
bool change_submit(Request *request);

Field expected_version_field(int *target);
