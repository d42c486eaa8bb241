#include "service/cli/archive_files.h"

#include "engine/archive/reader.h"
#include "engine/score_sheet/score_sheet.h"
#include "service/cli/progress.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *name;
    FILE *stream;
    int error; /* the errno of a failure to open or read it */
    Input input;
    ArchiveVisitor *visit;
    void *context;
} File;

static size_t read_bytes(void *context, char *bytes, size_t room)
{
    File *file = context;
    size_t size = file->stream ? fread(bytes, 1, room, file->stream) : 0;
    if (file->stream && ferror(file->stream))
        file->error = errno;
    return size;
}

static void open_file(File *file, const char *path)
{
    bool is_stdin = strcmp(path, "-") == 0;
    file->name = is_stdin ? "standard input" : path;
    file->stream = is_stdin ? stdin : fopen(path, "rb");
    file->error = file->stream ? 0 : errno;
    file->input = input_from_source(read_bytes, file);
}

static void close_file(File *file)
{
    input_close(&file->input);
    if (file->stream && file->stream != stdin)
        fclose(file->stream);
}

/* To its input, a file that cannot be read just ends. */
static bool require_readable(const File *file, Fault *fault)
{
    return !file->error || fail(fault, FAULT_NOT_FOUND, "Cannot read it: %s.", strerror(file->error));
}

bool text_file_read(const char *path, Buffer *utf8, Fault *fault)
{
    enum { LARGEST_MIB = 16, LARGEST = LARGEST_MIB << 20 };
    File file = {0};
    open_file(&file, path);
    size_t size = input_ahead(&file.input, LARGEST + 1);
    size_t mark = strncmp(input_text(&file.input), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bool read = require_readable(&file, fault) &&
                input_require_unbroken(&file.input, FAULT_NOT_FOUND, fault) &&
                (size <= LARGEST || fail(fault, FAULT_NOT_FOUND, "It is larger than %d MiB.", LARGEST_MIB));
    if (read)
        buffer_add(utf8, input_text(&file.input) + mark, size - mark);
    close_file(&file);
    return read;
}

static bool report_unreadable(const File *file, const char *source, Fault *fault)
{
    require_readable(file, fault);
    return file->visit(source, NULL, fault, file->context);
}

static int64_t kilobytes_in(const File *file)
{
    struct stat status;
    return fstat(fileno(file->stream), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size / 1000 : 0;
}

static bool visit_archives(File *file)
{
    ArchiveReader reader;
    Fault fault = {0};
    if (!archive_reader_open(&reader, &file->input, &fault))
        return report_unreadable(file, file->name, &fault);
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
        well &= read ? file->visit(source, &archive, NULL, file->context)
                     : report_unreadable(file, source, &fault);
        archive_free(&archive);
    }
    progress_clear(&progress);
    return (!file->error || !read || report_unreadable(file, file->name, &fault)) && well;
}

static bool visit_score_sheet(File *file)
{
    Archive archive = {0};
    Fault fault = {0};
    bool well = score_sheet_read(&file->input, NULL, &archive, &fault) && !file->error
                    ? file->visit(file->name, &archive, NULL, file->context)
                    : report_unreadable(file, file->name, &fault);
    archive_free(&archive);
    return well;
}

static bool visit_file(const char *path, ArchiveVisitor *visit, void *context)
{
    File file = {.visit = visit, .context = context};
    open_file(&file, path);
    bool well = input_kind(&file.input) == FILE_TEXT ? visit_score_sheet(&file) : visit_archives(&file);
    close_file(&file);
    return well;
}

bool archive_files_visit(Operands paths, ArchiveVisitor *visit, void *context)
{
    bool well = true;
    for (int i = 0; i < paths.count; i++)
        well &= visit_file(paths.items[i], visit, context);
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

const char *describe_problem(const Fault *problem, char out[2 * DETAIL_SIZE])
{
    bool of_line = problem->code == FAULT_INVALID_SHEET && problem->line;
    if (!problem->seq && !of_line)
        return problem->detail;
    snprintf(out, (size_t)2 * DETAIL_SIZE, "%s %d: %s", of_line ? "line" : "event",
             of_line ? problem->line : problem->seq, problem->detail);
    return out;
}

void advise_salvage(const char *database)
{
    cli_fail("%s is damaged. Restore a backup, or copy all that is sound with `tablas salvage --db %s NEW`.",
             database, database);
}
