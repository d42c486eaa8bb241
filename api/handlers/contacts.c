#include "db/people/contacts.h"
#include "api/request/route.h"
#include "api/views/people.h"
#include "db/people/blocks.h"

static bool answer_list(Request *request, ContactList *list)
{
    Paging page;
    if (!request_read_paging(request, &page))
        return false;
    Contact *found = request_new_state(request, (size_t)(page.limit + 1) * sizeof *found, NULL);
    int count = list(request_db(request), request->player, page.cursor, found, page.limit + 1);
    cJSON *json = json_object(), *players = json_put(json, "players", json_array());
    for (int i = 0; i < count && i < page.limit; i++) {
        cJSON *player = json_push(players, view_player(&found[i].player));
        if (found[i].game[0])
            json_put(player, "game", json_word(found[i].game));
    }
    const int64_t *last = found[page.limit - 1].place;
    json_put(json, "next", count > page.limit ? json_cursor(last[0], last[1]) : json_null());
    return answer_json(request, 200, json);
}

static bool list_contacts(Request *request)
{
    return answer_list(request, contacts_played);
}

static bool list_blocks(Request *request)
{
    return answer_list(request, contacts_blocked);
}

static bool write_block(Db *db, Request *request)
{
    return players_require(db, request->player, &request->fault) &&
           blocks_add(db, request->player, request->parameters[0], &request->fault);
}

static bool write_unblock(Db *db, Request *request)
{
    blocks_remove(db, request->player, request->parameters[0]);
    return true;
}

const Route CONTACTS_ROUTES[] = {
    {"GET", "/v1/me/contacts", list_contacts, NEEDS_TOKEN | READS_QUERY, POOL_QUICK},
    {"GET", "/v1/me/blocks", list_blocks, NEEDS_TOKEN | READS_QUERY, POOL_QUICK},
    {"PUT", "/v1/me/blocks/{player}", answer_done, NEEDS_TOKEN | READS_BODY, .limit = &SMALL_CHANGES,
     .write = write_block},
    {"DELETE", "/v1/me/blocks/{player}", answer_done, NEEDS_TOKEN, .write = write_unblock},
    {0},
};
