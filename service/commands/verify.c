#include "service/commands/commands.h"

#include "db/games/archives.h"
#include "db/games/derived.h"
#include "engine/archive/audit.h"
#include "service/cli/archive_files.h"
#include "service/cli/progress.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *database;
    bool json;
    Digest head;
    bool head_found;
    int64_t games, events, failed, unfinished;
    Progress progress;
} Verification;

static const char *flag_hash(const Flag *flag, const char *text)
{
    return digest_from_hex(text, flag->target) ? NULL : "64 lower-case hex digits";
}

/* A hash proves something only about a log that is sound up to it and beyond. */
static int find_head(const Verification *job, const Archive *archive, const Audit *audit)
{
    for (int i = 0; job->head.present && !audit->problem.code && i < archive->events.count; i++)
        if (memcmp(&archive->events.items[i].hash, &job->head, sizeof job->head) == 0)
            return i + 1;
    return 0;
}

static void print_json(const char *source, const char *game, const Audit *audit, int head_seq)
{
    char printable[4 * PATH_MAX + 1];
    text_printable(source, PATH_MAX, printable);
    cJSON *json = audit_to_json(audit);
    json_put(json, "source", json_word(printable));
    json_put(json, "game", json_text(game));
    json_put(json, "head_seq", json_int_or_null(head_seq ? head_seq : NONE));
    cli_say_json(json);
}

static void print_words(const Verification *job, const char *source, const char *game, const Audit *audit,
                        int head_seq)
{
    char problem[2 * DETAIL_SIZE];
    if (audit->problem.code)
        cli_say("FAILED  %s%s%s: %s", source, game ? ", game " : "", game ? game : "",
                describe_problem(&audit->problem, problem));
    else if (!job->database)
        cli_say("ok      %s, game %s: %d events. The chain and the rules hold; %s.", source, game,
                audit->events,
                audit->dice == CHECK_MANUAL ? "the dice were manual, and cannot be checked"
                                            : "every throw comes from the secret");
    if (head_seq)
        cli_say("        The hash given is that of event %d of game %s.", head_seq, game);
}

static bool report(Verification *job, const char *source, const char *game, const Audit *audit, int head_seq)
{
    bool ok = !audit->problem.code;
    job->games++;
    job->events += audit->events;
    job->failed += !ok;
    job->unfinished += ok && audit->game.status != GAME_FINISHED;
    job->head_found |= head_seq > 0;
    if (job->json || !ok || head_seq)
        progress_clear(&job->progress);
    if (job->json)
        print_json(source, game, audit, head_seq);
    else
        print_words(job, source, game, audit, head_seq);
    return ok;
}

static bool verify_archive(const char *source, const Archive *archive, const Fault *unreadable, void *context)
{
    if (!archive)
        return report(context, source, NULL,
                      &(Audit){CHECK_FAILED, CHECK_FAILED, CHECK_FAILED, .problem = *unreadable}, 0);
    Audit audit;
    audit_archive(archive, &audit);
    int head_seq = find_head(context, archive, &audit);
    audit_require_finished(&audit);
    return report(context, source, archive_game_id(archive), &audit, head_seq);
}

/* A transaction for each game, so that a running server's write-ahead log is not held back. */
static bool verify_next_game(Verification *job, Db *db, GameNumber *number, Fault *fault)
{
    char id[ID_SIZE];
    Archive archive = {0};
    Audit audit;
    db_begin_reading(db);
    *number = games_next(db, *number, id);
    if (*number) {
        log_read_archive(db, *number, &archive);
        audit_archive(&archive, &audit);
        if (!audit.problem.code)
            derived_check(db, *number, &audit.game, &audit.problem);
    }
    bool more = db_end_reading(db, fault) && *number;
    if (more)
        report(job, job->database, *id ? id : archive_game_id(&archive), &audit,
               find_head(job, &archive, &audit));
    archive_free(&archive);
    return more;
}

static bool verify_database(Verification *job)
{
    Fault fault = {0};
    Db *db = db_open_reader(job->database, &fault);
    if (db) {
        job->progress = progress_begin("games", games_count(db));
        for (GameNumber number = 0; verify_next_game(job, db, &number, &fault);)
            progress_show(&job->progress, job->games);
        progress_clear(&job->progress);
        if (!fault.code)
            db_check_integrity(db, &fault);
        db_close(db);
    }
    if (fault.code)
        cli_fail("%s", fault.detail);
    else if (!job->json)
        cli_say("%-8s%s: %" PRId64 " games (%" PRId64 " still in play), %" PRId64 " events; %" PRId64 " bad.",
                job->failed ? "FAILED" : "ok", job->database, job->games, job->unfinished, job->events,
                job->failed);
    return !fault.code && !job->failed;
}

int verify_command(int argc, char **argv)
{
    static const Usage usage = {
        "FILE... | --db FILE [--head HASH] [--json]",
        "Checks the hash chain, the rules and the dice of each archive (- is standard input), which must\n"
        "be of a finished game. With --db it checks every game there, and that snapshots and lists agree\n"
        "with the log; the server may be running.",
        .max_operands = INT_MAX,
    };
    Verification job = {0};
    const Flag flags[] = {
        {"db", "FILE", "audit this database", flag_text, &job.database},
        {"head", "HASH", "also require that this hash is in a log", flag_hash, &job.head},
        {"json", NULL, "print one line of JSON for each game", flag_switch, &job.json},
        {0},
    };
    Operands files = cli_parse(argc, argv, &usage, flags);
    if (!files.count == !job.database)
        cli_misuse(argv[0], "Name either archives or --db.");
    bool sound = job.database ? verify_database(&job) : archive_files_visit(files, verify_archive, &job);
    if (job.head.present && !job.head_found)
        return cli_fail("The hash given with --head is not in any sound log here.");
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
