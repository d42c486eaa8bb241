#include "service/cli/archive_files.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool read_file(const char *path, Buffer *out, Fault *fault)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    char chunk[1 << 16];
    for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_add(out, chunk, size);
    bool whole =
        (file && !ferror(file)) || fail(fault, FAULT_NOT_FOUND, "Cannot read it: %s.", strerror(errno));
    if (file && file != stdin)
        fclose(file);
    return whole;
}

static bool visit_file(const char *path, ArchiveVisitor *visit, void *context)
{
    const char *name = strcmp(path, "-") == 0 ? "standard input" : path;
    Buffer file = {0};
    ArchiveReader reader = {0};
    Fault fault = {0};
    bool opened = read_file(path, &file, &fault) && archive_reader_open(&reader, &file, &fault);
    bool well = opened || visit(name, NULL, &fault, context);
    for (int place = 1; opened && archive_reader_has_more(&reader); place++) {
        Archive archive = {0};
        bool read = archive_reader_next(&reader, &archive, &fault);
        char numbered[PATH_MAX + 32];
        snprintf(numbered, sizeof numbered, "%s, archive %d", name, place);
        bool alone = place == 1 && !archive_reader_has_more(&reader);
        well &= visit(alone ? name : numbered, read ? &archive : NULL, &fault, context);
        archive_free(&archive);
    }
    archive_reader_close(&reader);
    buffer_free(&file);
    return well;
}

bool archive_files_visit(Operands paths, ArchiveVisitor *visit, void *context)
{
    bool well = true;
    for (int i = 0; i < paths.count; i++)
        well &= visit_file(paths.items[i], visit, context);
    return well;
}

const char *archive_game_id(const Archive *archive)
{
    const Event *first = archive->events.items;
    return first && first->type == EVENT_GAME_CREATED ? first->setup.game : NULL;
}

const char *describe_problem(const Fault *problem, char out[2 * DETAIL_SIZE])
{
    if (!problem->seq)
        return problem->detail;
    snprintf(out, (size_t)2 * DETAIL_SIZE, "event %d: %s", problem->seq, problem->detail);
    return out;
}
