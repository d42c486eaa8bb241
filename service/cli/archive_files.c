#include "service/cli/archive_files.h"

#include "engine/formats/archive/reader.h"
#include "engine/formats/score_sheet/score_sheet.h"
#include "service/cli/progress.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *name;
    ArchiveVisitor *visit;
    void *context;
    Input input;
} InputFile;

static bool report_unreadable(const InputFile *file, const char *source, Fault *fault)
{
    input_require_readable(&file->input, FAULT_NOT_FOUND, fault);
    return file->visit(source, NULL, fault, file->context);
}

static int64_t kilobytes_in(const InputFile *file)
{
    struct stat status;
    return fstat(fileno(file->input.file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size / 1000
                                                                                    : 0;
}

static bool visit_archives(InputFile *file)
{
    ArchiveReader reader;
    Fault fault = {0};
    if (!archive_reader_open(&reader, &file->input, &fault))
        return report_unreadable(file, file->name, &fault);
    Progress progress = progress_begin("kB", kilobytes_in(file));
    bool ok = true, more = true, read = true;
    for (int place = 1; more && !ferror(stdout); place++) {
        Archive archive = {0};
        read = archive_reader_next(&reader, &archive, &fault);
        more = archive_reader_has_more(&reader);
        g_autofree char *numbered = g_strdup_printf("%s, archive %d", file->name, place);
        const char *source = place == 1 && !more ? file->name : numbered;
        if (place > 1)
            progress_show(&progress, (int64_t)file->input.bytes_read / 1000);
        ok &= read ? file->visit(source, &archive, NULL, file->context)
                   : report_unreadable(file, source, &fault);
        archive_free(&archive);
    }
    progress_clear(&progress);
    return ok;
}

static bool visit_score_sheet(InputFile *file)
{
    Archive archive = {0};
    Fault fault = {0};
    cJSON *warnings = json_array();
    bool ok = score_sheet_read(&file->input, NULL, &archive, warnings, &fault);
    for (const cJSON *warning = warnings->child; ok && warning; warning = warning->next) {
        const cJSON *line = cJSON_GetObjectItemCaseSensitive(warning, "line");
        g_autoptr(GString) text = g_string_new("");
        message_write_json(ENGLISH, warning, text);
        cli_fail("%s:%s: warning: %s", file->name, cJSON_IsRaw(line) ? line->valuestring : "", text->str);
    }
    cJSON_Delete(warnings);
    ok = ok ? file->visit(file->name, &archive, NULL, file->context)
            : report_unreadable(file, file->name, &fault);
    archive_free(&archive);
    return ok;
}

bool archive_files_visit(Operands paths, ArchiveVisitor *visit, void *context)
{
    bool ok = true;
    for (int i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        InputFile file = {strcmp(path, "-") == 0 ? "standard input" : path, visit, context};
        input_open(&file.input, path);
        ok &= archive_could_be(&file.input) ? visit_archives(&file) : visit_score_sheet(&file);
        input_close(&file.input);
    }
    return ok;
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
    cli_fail("%s is damaged. Restore a backup, or copy all that is intact with `tablas salvage --db %s NEW`.",
             database, database);
}
