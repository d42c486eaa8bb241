#include "service/cli/archive_files.h"

#include "engine/formats/archive/reader.h"
#include "engine/formats/score_sheet/score_sheet.h"
#include "service/cli/progress.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    ArchiveVisitor *visit;
    void *context;
} Visitor;

typedef struct {
    const char *name;
    Input input;
} InputFile;

static bool report_unreadable(const InputFile *file, Visitor visitor, const char *source, Fault *fault)
{
    input_require_readable(&file->input, FAULT_NOT_FOUND, fault);
    return visitor.visit(source, NULL, fault, visitor.context);
}

static int64_t kilobytes_in(const InputFile *file)
{
    struct stat status;
    return fstat(fileno(file->input.file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size / 1000
                                                                                    : 0;
}

static bool visit_archives(InputFile *file, Visitor visitor)
{
    ArchiveReader reader;
    Fault fault = {0};
    if (!archive_reader_open(&reader, &file->input, &fault))
        return report_unreadable(file, visitor, file->name, &fault);
    Progress progress = progress_begin("kB", kilobytes_in(file));
    bool well = true, more = true, read = true;
    for (int place = 1; more && !ferror(stdout); place++) {
        Archive archive = {0};
        read = archive_reader_next(&reader, &archive, &fault);
        more = archive_reader_has_more(&reader);
        char numbered[PATH_MAX + 32];
        snprintf(numbered, sizeof numbered, "%s, archive %d", file->name, place);
        const char *source = place == 1 && !more ? file->name : numbered;
        if (place > 1)
            progress_show(&progress, (int64_t)file->input.bytes_read / 1000);
        well &= read ? visitor.visit(source, &archive, NULL, visitor.context)
                     : report_unreadable(file, visitor, source, &fault);
        archive_free(&archive);
    }
    progress_clear(&progress);
    return well;
}

static bool visit_score_sheet(InputFile *file, Visitor visitor)
{
    Archive archive = {0};
    Fault fault = {0};
    bool well = score_sheet_read(&file->input, NULL, &archive, &fault)
                    ? visitor.visit(file->name, &archive, NULL, visitor.context)
                    : report_unreadable(file, visitor, file->name, &fault);
    archive_free(&archive);
    return well;
}

static bool visit_file(const char *path, Visitor visitor)
{
    InputFile file = {strcmp(path, "-") == 0 ? "standard input" : path};
    input_open(&file.input, path);
    bool well = (archive_could_be(&file.input) ? visit_archives : visit_score_sheet)(&file, visitor);
    input_close(&file.input);
    return well;
}

bool archive_files_visit(Operands paths, ArchiveVisitor *visit, void *context)
{
    bool well = true;
    for (int i = 0; i < paths.count; i++)
        well &= visit_file(paths.items[i], (Visitor){visit, context});
    return well;
}

void archive_game_id(const Archive *archive, char id[ID_SIZE])
{
    id[0] = '\0';
    if (!archive->event_count || archive->from_score_sheet)
        return;
    Event first = archive_event(archive, 0);
    if (first.type == EVENT_GAME_CREATED)
        text_copy(id, ID_SIZE, first.setup.game);
}

FaultText describe_problem(const Fault *problem)
{
    Fault placed = *problem;
    if (problem->code == FAULT_INVALID_SHEET && problem->line)
        fail_because(&placed, problem->code, MESSAGE("problem_in_line", ARG_INT("line", problem->line)));
    else if (problem->seq)
        fail_because(&placed, problem->code, MESSAGE("problem_in_event", ARG_INT("seq", problem->seq)));
    return fault_text(&placed);
}

void advise_salvage(const char *database)
{
    cli_fail("%s is damaged. Restore a backup, or copy all that is sound with `tablas salvage --db %s NEW`.",
             database, database);
}
