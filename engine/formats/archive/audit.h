/* Checks a log without trusting whoever made it. */
#pragma once

#include "engine/formats/archive/archive.h"
#include "engine/game/game.h"

typedef enum { CHECK_OK, CHECK_FAILED, CHECK_PENDING, CHECK_MANUAL, CHECK_NONE } Check;
extern const char *const CHECK_NAMES[];

typedef struct {
    Check chain, rules, dice;
    Check signature;        /* its failing is no `problem`, since names may be edited */
    Digest signed_by;       /* the key of a signature that holds */
    bool typed;             /* one player held every seat and entered every throw, so it is all their word */
    char typist[NAME_SIZE]; /* their label, or "" */
    int events;
    Digest head;
    Fault problem; /* about the first bad event; FAULT_NONE if there is none */
    Game game;     /* as far as the rules allow */
} Audit;

/* A valid log of a game that has not ended passes, with its dice pending. */
void audit_archive(const Archive *archive, Audit *out);

/* Makes it a problem that the game has not ended. True if there is none at all. */
bool audit_require_finished(Audit *audit);

cJSON *audit_to_json(const Audit *audit);

/* Applies the archive's events, up to `seq`, as long as the rules allow them. */
bool archive_replay(const Archive *archive, int seq, Game *game, Fault *fault);
