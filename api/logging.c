#include "api/logging.h"

#include "db/db.h"

#include <stdio.h>

cJSON *logging_begin(const char *level, const char *event)
{
    cJSON *line = json_object();
    json_put(line, "at", json_time(wall_clock()));
    json_put(line, "level", json_word(level));
    json_put(line, "event", json_word(event));
    return line;
}

void logging_flush(Buffer *lines)
{
    if (lines->size)
        fwrite(lines->bytes, 1, lines->size, stderr);
    lines->size = 0;
}

void logging_say(const char *level, const char *event, const char *detail)
{
    cJSON *line = logging_begin(level, event);
    json_put(line, "detail", json_word(detail));
    Buffer text = {0};
    json_write_line(line, &text);
    logging_flush(&text);
    buffer_free(&text);
}
