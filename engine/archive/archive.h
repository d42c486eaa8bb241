/* A game on its own: its events, and labels for its players. */
#pragma once

#include "engine/record/json.h"

enum { ARCHIVE_FORMAT_VERSION = 1, ARCHIVE_PLAYERS = 1 + MAX_SEATS };

/* Start from {0}. */
typedef struct {
    EventList events; /* those before any that cannot be read */
    Fault unreadable; /* why the next could not be, if so */
    cJSON *names;     /* an object from player id to printable name */
} Archive;

void archive_free(Archive *archive);

/* Lists the players worth a label, the creator and each seat's last holder, and returns how many. */
int archive_players(const Archive *archive, const char *players[ARCHIVE_PLAYERS]);

/* The player's label, or null. */
const char *archive_name_of(const Archive *archive, const char *player);

/* Labels a player who has no label yet, making `name` printable. */
void archive_add_name(Archive *archive, const char *player, const char *name);

/* Appends the archive as one line of JSON, or just its names. */
void archive_write(const Archive *archive, Buffer *out);
void archive_write_names(const Archive *archive, Buffer *out);

/* Goes through the archives in a file, however it was indented, encoded or joined together. */
typedef struct {
    Buffer text;
    size_t offset;
    cJSON *parsed;     /* the value last parsed */
    const cJSON *next; /* in a JSON array of archives, the one to come */
} ArchiveReader;

/* Takes over the bytes of `file`. Refuses what is plainly no archive. Close the reader either way. */
bool archive_reader_open(ArchiveReader *reader, Buffer *file, Fault *fault);
bool archive_reader_has_more(const ArchiveReader *reader);

/* Bad events are no failure here: they are left for the audit to report. */
bool archive_reader_next(ArchiveReader *reader, Archive *out, Fault *fault);
void archive_reader_close(ArchiveReader *reader);
