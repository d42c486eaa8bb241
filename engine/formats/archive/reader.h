/* Goes through the archives in a file, however it was indented, encoded or joined together. It holds the text
 * of one event at a time, and builds nothing of a field that it does not know. */
#pragma once

#include "base/json_reader.h"
#include "engine/formats/archive/archive.h"

typedef struct {
    JsonReader json;
    bool in_list; /* of archives, with another to come */
    bool given_up;
} ArchiveReader;

/* Whether a file begins as JSON, and so is no score sheet. */
bool archive_could_be(Input *input);

/* Refuses what is plainly no archive. The input stays the caller's to close. */
bool archive_reader_open(ArchiveReader *reader, Input *input, Fault *fault);
bool archive_reader_has_more(ArchiveReader *reader);

/* Bad events and a bad signature are no failure here: they are left for the audit to report. Free `out`
 * either way. */
bool archive_reader_next(ArchiveReader *reader, Archive *out, Fault *fault);

/* Reads a file that must hold just one archive. */
bool archive_read(const char *bytes, size_t size, Archive *out, Fault *fault);

/* Gives a stored archive back what archive_labels_as_written made of its file, but only if that reads as the
 * labels that it has: a signature must never seem to cover others. */
void archive_restore_labels(Archive *archive, const char *as_written);
