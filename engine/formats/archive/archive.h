/* A game on its own: its events, its labels, and perhaps a server's signature. */
#pragma once

#include "engine/formats/record/details.h"
#include "engine/game/event.h"

enum { ARCHIVE_FORMAT_VERSION = 1, ARCHIVE_PLAYERS = 1 + MAX_SEATS, SIGNATURE_BYTES = 64 };

extern const char ARCHIVE_FORMAT[];

typedef struct {
    bool given;
    Digest key;
    uint8_t value[SIGNATURE_BYTES];
} Signature;

/* Stands for one that was not written as a signature must be: it can be kept and written, and never holds. */
Signature signature_malformed(void);

/* Start from {0}. */
typedef struct {
    int event_count;  /* of those before any that cannot be read */
    Fault unreadable; /* why the next could not be, if so */
    cJSON *names;     /* an object from player id to printable name */
    Details details;
    Signature signature;
    cJSON *as_written; /* if it was read from JSON: its `details` and `names` as they stood there */
    bool from_score_sheet;

    /* Private. An Event is as large as the largest kind, so each is kept without the zeros that end it. */
    GString *packed;
    GArray *ends; /* of size_t */
    char players[ARCHIVE_PLAYERS][ID_SIZE];
} Archive;

void archive_free(Archive *archive);

void archive_add_event(Archive *archive, const Event *event);

/* By its place, from 0. */
Event archive_event(const Archive *archive, int index);

/* The last event's hash; absent if there is none. */
Digest archive_head(const Archive *archive);

/* Lists the players worth a label, the creator and each seat's last holder, and returns how many. */
int archive_players(const Archive *archive, const char *players[ARCHIVE_PLAYERS]);

/* The player's label, or null. */
const char *archive_name_of(const Archive *archive, const char *player);

/* Labels a player who has no label yet, making `name` printable. */
void archive_add_name(Archive *archive, const char *player, const char *name);

cJSON *archive_names_to_json(const Archive *archive);

/* An object with whichever of `names` and `details` the archive's file had, just as they stood there. */
cJSON *archive_labels_as_written(const Archive *archive);

/* Appends the archive as one line of JSON. Labels that came with a signature are written as they came. */
void archive_write(const Archive *archive, GString *out);
