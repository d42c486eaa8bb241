/* A tournament as pairing and scoring see it: who has entered, who has sat with whom, and how that ended. */
#pragma once

#include "engine/game/game.h"

enum { MAX_ENTRANTS = 256, MAX_ROUNDS = 64, MAX_TABLES = 2000 };

typedef enum { FORMAT_ROUND_ROBIN, FORMAT_SWISS, FORMAT_FREE } TournamentFormat;

typedef struct {
    int id;
    char name[NAME_SIZE]; /* "" once erased */
    char player[ID_SIZE]; /* "" for somebody who is only a name */
    bool withdrawn;
} Entrant;

/* A number for each seat: the id of its entrant, or its place. */
typedef struct {
    int count;
    int of[MAX_SEATS];
} BySeat;

typedef struct {
    int id;
    int round;     /* 0 in the free format */
    BySeat seats;  /* seat 0 begins */
    BySeat places; /* from 1, where a tie runs 1, 1, 3; empty until there is a result */
    char game[ID_SIZE];
} Table;

typedef struct {
    int round, entrant;
} Bye;

typedef struct {
    int format;
    int seats, fewest_seats; /* at a full table, and at one that makes up the numbers */
    int rounds;              /* 0 in the free format, and until the default is known */
    int round;               /* the latest that has been paired */
    uint64_t seed;
    GArray *entrants, *tables; /* in order of id; every seat is an entrant's */
    GArray *byes;
} Tournament;

/* Gives it empty lists, and frees them. Clearing accepts {0}. */
void tournament_init(Tournament *tournament);
void tournament_clear(Tournament *tournament);

/* Sets `seats` and `fewest_seats`. */
void tournament_set_variant(Tournament *tournament, const Variant *variant);

/* The variant that a table of this many plays. */
Variant tournament_table_variant(Variant variant, int seats);

static inline Entrant *entrant_at(const Tournament *tournament, guint index)
{
    return &g_array_index(tournament->entrants, Entrant, index);
}

static inline Table *table_at(const Tournament *tournament, guint index)
{
    return &g_array_index(tournament->tables, Table, index);
}

static inline Bye *bye_at(const Tournament *tournament, guint index)
{
    return &g_array_index(tournament->byes, Bye, index);
}

/* These give NONE or null if there is no such entrant or table. */
int tournament_entrant_index(const Tournament *tournament, int id);
Entrant *tournament_entrant(const Tournament *tournament, int id);
Entrant *tournament_entrant_of_player(const Tournament *tournament, const char *player);
Table *tournament_table(const Tournament *tournament, int id);

/* How many entrants have not withdrawn. */
int tournament_present(const Tournament *tournament);

/* How many tables have no result. */
int tournament_open_tables(const Tournament *tournament);

bool tournament_has_seated(const Tournament *tournament, int entrant);
