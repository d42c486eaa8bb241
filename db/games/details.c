#include "db/games/details.h"

#include "db/sql/query.h"

void details_store(Db *db, GameNumber game, const Details *details)
{
    Buffer json = {0};
    if (!details_are_empty(details))
        json_write(json_details(details), &json);
    sql_run(db, "UPDATE games SET details = ?2 WHERE number = ?1", VALUES(INT(game), TEXT(json.bytes)));
    buffer_free(&json);
}

void details_load(Db *db, GameNumber game, Details *out)
{
    Query query = query_start(db, "SELECT details FROM games WHERE number = ?1", VALUES(INT(game)));
    details_decode(query_next(&query) ? query_text(&query, 0) : NULL, out);
    query_end(&query);
}

void details_decode(const char *stored, Details *out)
{
    cJSON *json = stored ? cJSON_Parse(stored) : NULL;
    if (!json || !read_details(&(Field){.target = out}, json, &(Fault){0}))
        *out = (Details){0};
    cJSON_Delete(json);
}
