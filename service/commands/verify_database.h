/* Audits every game of a database, on several cores at once. */
#pragma once

#include "engine/formats/archive/audit.h"

typedef struct {
    char game[ID_SIZE]; /* "" if it is not known */
    Audit audit;
    int head_seq;    /* of the event that has the hash sought, or 0 */
    bool is_damaged; /* beyond what can be derived again */
} Verdict;

/* `head` may be absent. */
void verdict_of_archive(const Archive *archive, const Digest *head, Verdict *out);

/* Called for one game at a time, in the order of their numbers, but on any thread. */
typedef void VerdictVisitor(Verdict *verdict, void *context);

/* Also has SQLite check the whole file. False if that fails, or if the file cannot be read. */
bool verify_database(const char *path, const Digest *head, VerdictVisitor *visit, void *context,
                     Fault *fault);
