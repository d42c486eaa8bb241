#include "db/actions/score_sheets.h"

#include "db/actions/announce.h"
#include "db/games/derived.h"
#include "db/people/players.h"
#include "engine/formats/archive/audit.h"
#include "engine/formats/score_sheet/score_sheet.h"
#include "system/clock.h"
#include "system/random_id.h"

#include <limits.h>

bool scored_game_prepare(const GString *sheet, const char *player, ScoredGame *out, Fault *fault)
{
    random_id(out->id);
    Input input;
    input_open_memory(&input, sheet->str, sheet->len);
    Archive archive = {0};
    Game game;
    bool ok = score_sheet_read(&input, &(Scorekeeper){out->id, player, wall_clock()}, &archive, fault) &&
              archive_replay(&archive, INT_MAX, &game, fault);
    if (ok)
        import_encode(&archive, &game, &out->import);
    archive_free(&archive);
    input_close(&input);
    return ok;
}

bool scored_game_store(Db *db, const ScoredGame *scored, GameNumber *number, Fault *fault)
{
    const Import *import = &scored->import;
    const char *player = import->game.terms.creator;
    if (!players_require(db, player, fault))
        return false;
    StoredGame stored = {
        .public = scored->public, .from_sheet = true, .game = import->game, .details = import->details};
    text_copy(stored.id, ID_SIZE, scored->id);
    random_id(stored.invite);
    games_insert(db, &stored, NULL);
    log_append(db, stored.number, import->rows);
    derived_write(db, &stored, NULL);
    announce_events(db, &stored, NULL, NULL, player);
    *number = stored.number;
    return true;
}
