#include "db/games/lists.h"
#include "api/request/route.h"
#include "api/views/game.h"
#include "engine/record/values.h"

typedef struct {
    ListFilter filter;
    int limit;
    int64_t cursor[2];
} Page;

/* Each game is printed as it is read, so a page needs the memory of one. */
static bool answer_page(Request *request, Page *page)
{
    Db *db = request_db(request);
    ListPlace places[LARGEST_PAGE + 1];
    page->filter.after = (ListPlace){page->cursor[0], page->cursor[1]};
    int found = lists_page(db, &page->filter, places, page->limit + 1);
    Buffer *body = &request->answer.body;
    buffer_add_text(body, "{\"games\":[");
    for (int i = 0, shown = 0; i < found && i < page->limit; i++) {
        StoredGame stored;
        Fault damage; /* one damaged game must not hide all the others */
        if (!games_load(db, places[i].game, &stored, &damage))
            continue;
        games_load_names(db, &stored);
        buffer_add_text(body, shown++ ? "," : "");
        json_write(view_listed_game(&stored), body);
    }
    buffer_add_text(body, "],\"next\":");
    const ListPlace *last = &places[page->limit - 1];
    json_write(found > page->limit ? json_cursor(last->game, last->deadline) : json_null(), body);
    buffer_add_text(body, "}\n");
    return answer_as(request, "application/json");
}

static bool list_games(Request *request)
{
    Page page = {{LIST_PUBLIC, .status = NONE}, DEFAULT_PAGE};
    char player[ID_SIZE] = "";
    const Field query[] = {
        {"status", read_word, &page.filter.status, .words = GAME_STATUS_NAMES},
        {"ruleset", read_ruleset, &page.filter.ruleset},
        {"player", read_id, player},
        {"open", read_flag, &page.filter.open},
        {"limit", read_decimal, &page.limit, .min = 1, .max = LARGEST_PAGE},
        {"cursor", read_cursor, page.cursor},
        {0},
    };
    if (!request_read_query(request, query))
        return false;
    page.filter.player = *player ? player : NULL;
    return answer_page(request, &page);
}

static bool list_my_games(Request *request)
{
    static const char *const turns[] = {"mine", NULL};
    Page page = {{LIST_MINE, request->player, NONE}, DEFAULT_PAGE};
    int turn = NONE;
    const Field query[] = {
        {"status", read_word, &page.filter.status, .words = GAME_STATUS_NAMES},
        {"turn", read_word, &turn, .words = turns},
        {"limit", read_decimal, &page.limit, .min = 1, .max = LARGEST_PAGE},
        {"cursor", read_cursor, page.cursor},
        {0},
    };
    if (!request_read_query(request, query))
        return false;
    if (turn != NONE)
        page.filter.kind = LIST_INBOX;
    return answer_page(request, &page);
}

const Route LISTS_ROUTES[] = {
    {"GET", "/v1/games", list_games, READS_QUERY, LANE_QUICK},
    {"GET", "/v1/me/games", list_my_games, NEEDS_TOKEN | READS_QUERY, LANE_QUICK},
    {0},
};
