/* The real API and database, inside the fuzzer's process and on a loopback port of their own. */
#pragma once

#include "db/games/games.h"
#include "db/people/players.h"
#include "db/store/store.h"

#define OPERATOR_TOKEN "the-token-of-the-fuzzed-server"

/* What each input starts from, so that none depends on those before it. */
typedef struct {
    Player ana, bo;
    Token ana_token, bo_token;
    StoredGame active;  /* four-seasons with manual dice; Ana holds every seat, and is to roll */
    StoredGame waiting; /* Ana's, with server dice: her seat, an open one, an invite and Bo's challenge */
    char tournament[ID_SIZE];
} Scene;

void server_set_scene(Scene *out);

/* Sends one whole request, and appends the whole answer. */
void server_exchange(const GString *request, GString *answer);

/* Requires that each game since the scene was set passes its audit, and agrees with its snapshot. */
void server_require_sound_games(const Scene *scene);
