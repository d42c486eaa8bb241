#include "db/games/archives.h"
#include "api/request/route.h"
#include "api/steps/game_access.h"
#include "db/games/import.h"
#include "db/people/players.h"
#include "engine/archive/audit.h"
#include "engine/archive/reader.h"
#include "engine/archive/transcript.h"

static void release_archive(void *state)
{
    archive_free(state);
}

static bool export_game(Request *request)
{
    static const char *const formats[] = {"json", "text", NULL};
    int as_text = 0;
    const Field query[] = {{"format", read_word, &as_text, .words = formats}, {0}};
    Archive *archive = request_keep(request, sizeof *archive, release_archive);
    Db *db = request_db(request);
    StoredGame stored;
    if (!request_read_query(request, query) || !load_game(request, db, &stored) ||
        !log_export(db, stored.number, archive, &request->fault) || !request_end_reading(request))
        return false;
    if (!as_text)
        archive_write(archive, &request->answer.body);
    else if (!transcript_write(archive, INT_MAX, &request->answer.body, &request->fault))
        return fail_because(&request->fault, FAULT_DAMAGED, "The stored log of this game is damaged: ");
    answer_header(request, "Content-Disposition", "attachment; filename=\"tablas-%s-%s.%s\"",
                  stored.game.terms.variant.ruleset->id, stored.id, as_text ? "txt" : "json");
    return answer_as(request, as_text ? "text/plain; charset=utf-8" : "application/json");
}

static bool audit_game(Request *request)
{
    Archive *archive = request_keep(request, sizeof *archive, release_archive);
    GameNumber number;
    if (!games_find(request_db(request), request->parameters[0], &number, &request->fault))
        return false;
    text_copy(request->game, ID_SIZE, request->parameters[0]);
    log_read_archive(request_db(request), number, archive);
    if (!request_end_reading(request))
        return false;
    Audit audit;
    audit_archive(archive, &audit);
    return answer_json(request, 200, audit_to_json(&audit));
}

static void release_import(void *state)
{
    import_free(state);
}

static bool write_import(Db *db, Request *request)
{
    if (!players_require(db, request->player, &request->fault))
        return false;
    GameNumber number;
    bool added = import_store(db, request->state, request->player, &number);
    request->receipt = (Receipt){added ? 201 : 200, number};
    return true;
}

static bool answer_import(Request *request)
{
    StoredGame stored;
    if (!games_load(request_db(request), request->receipt.game, &stored, &request->fault))
        return false;
    games_load_names(request_db(request), &stored);
    return answer_game(request, request->receipt.outcome, &stored, NULL);
}

static bool import_game(Request *request)
{
    Import *import = request_keep(request, sizeof *import, release_import);
    Fault *fault = &request->fault;
    Archive archive = {0};
    bool sound = archive_read(&request->body, &archive, fault);
    buffer_free(&request->body);
    sound = sound && import_prepare(&archive, import, fault);
    archive_free(&archive);
    return sound && request_write(request, write_import, answer_import);
}

static const Limit IMPORTS = {"imports", 30, 120};

const Route ARCHIVES_ROUTES[] = {
    {"POST", "/v1/games/import", import_game, NEEDS_TOKEN | READS_FILE | HONOURS_KEY, LANE_HEAVY, &IMPORTS},
    {"GET", "/v1/games/{id}/export", export_game, READS_QUERY, LANE_HEAVY},
    {"GET", "/v1/games/{id}/audit", audit_game, .lane = LANE_HEAVY},
    {0},
};
