/* A turn as a score sheet tells it: a throw, and all that is written until the next. */
#pragma once

#include "engine/formats/score_sheet/heading.h"

typedef enum {
    ENTRY_MOVE,
    ENTRY_RESIGNATION,
    /* These follow by rule, so they are only checked. */
    ENTRY_PASS,
    ENTRY_LAPSE,
    ENTRY_NO_MOVE, /* either of those */
    ENTRY_OUT,
} EntryKind;

/* What is not written is NONE, or no dice. */
typedef struct {
    EntryKind kind;
    int line;
    Seat seat; /* who moves or leaves, or whom the dice pass to */
    Dice dice; /* that pass or lapse */
    int from, to, die;
    bool captures;
    int captured_count;
    Seat captured_seat;
} Entry;

enum { MAX_ENTRIES = 32 };

typedef struct {
    int line;
    int number; /* as written, or NONE */
    Seat seat;  /* who throws; NONE if there is no throw */
    Dice dice;
    int count;
    Entry entries[MAX_ENTRIES];
} WrittenTurn;

/* Reads a line of play. One with no throw goes on with the turn before it. */
bool turn_read(const Heading *heading, const Lines *line, WrittenTurn *out, Fault *fault);

bool turn_add_entry(WrittenTurn *turn, const Entry *entry, Fault *fault);

/* As sheets write them: "7-5" and "hand/1". */
void dice_write(Dice dice, GString *out);
void move_write(const Language *language, const Rules *rules, int from, int to, GString *out);
