#include "system/logging.h"

#include "system/clock.h"
#include "system/threads.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { CAPACITY = 2 * 1024 * 1024, FLUSH_MILLIS = 50, STOP_TIMEOUT_MILLIS = 1000 };

/* One for the process, as standard error is. */
static struct {
    pthread_t thread;
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t changed;
    bool stopping, stopped;
    GString *buffer; /* null until it is started */
    int64_t dropped;
} the_log = {.lock = PTHREAD_MUTEX_INITIALIZER};

static void write_out(const GString *lines)
{
    for (size_t written = 0; written < lines->len;) {
        ssize_t size = write(STDERR_FILENO, lines->str + written, lines->len - written);
        if (size < 0 && errno == EAGAIN)
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT}, 1, -1);
        else if (size < 0 && errno != EINTR)
            return;
        written += size > 0 ? (size_t)size : 0;
    }
}

static void *logger_main(void *unused)
{
    g_autoptr(GString) lines = g_string_new("");
    int64_t reported = 0;
    pthread_mutex_lock(&the_log.lock);
    while (!the_log.stopping || the_log.buffer->len) {
        struct timespec until = steady_deadline(FLUSH_MILLIS);
        if (!the_log.stopping)
            pthread_cond_timedwait(&the_log.changed, &the_log.lock, &until);
        GString *emptied = g_string_truncate(lines, 0);
        lines = the_log.buffer;
        the_log.buffer = emptied;
        if (the_log.dropped > reported) {
            cJSON *line = logging_begin("warn", "log_dropped");
            json_put(line, "lines", json_int(the_log.dropped - reported));
            json_put(line, "detail",
                     json_word("Standard error was not read fast enough, so lines were dropped."));
            json_write_line(line, lines);
        }
        reported = the_log.dropped;
        pthread_mutex_unlock(&the_log.lock);
        write_out(lines);
        pthread_mutex_lock(&the_log.lock);
    }
    the_log.stopped = true;
    pthread_cond_broadcast(&the_log.changed);
    pthread_mutex_unlock(&the_log.lock);
    return unused;
}

void logging_start(void)
{
    condition_init(&the_log.changed);
    the_log.buffer = g_string_new("");
    the_log.thread = thread_start("log", logger_main, NULL);
}

void logging_stop(void)
{
    struct timespec until = steady_deadline(STOP_TIMEOUT_MILLIS);
    pthread_mutex_lock(&the_log.lock);
    the_log.stopping = true;
    pthread_cond_broadcast(&the_log.changed);
    while (!the_log.stopped && pthread_cond_timedwait(&the_log.changed, &the_log.lock, &until) == 0)
        continue;
    bool stopped = the_log.stopped;
    pthread_mutex_unlock(&the_log.lock);
    if (stopped)
        pthread_join(the_log.thread, NULL);
    else
        pthread_detach(the_log.thread);
}

cJSON *logging_begin(const char *level, const char *event)
{
    cJSON *line = json_object();
    json_put(line, "at", json_time(wall_clock()));
    json_put(line, "level", json_word(level));
    json_put(line, "event", json_word(event));
    return line;
}

static void append_if_room(cJSON *line, size_t room)
{
    g_autoptr(GString) text = g_string_new("");
    json_write_line(line, text);
    pthread_mutex_lock(&the_log.lock);
    if (the_log.buffer && the_log.buffer->len + text->len > room)
        the_log.dropped++;
    else if (the_log.buffer)
        g_string_append_len(the_log.buffer, text->str, (gssize)text->len);
    pthread_mutex_unlock(&the_log.lock);
}

void logging_end(cJSON *line)
{
    append_if_room(line, CAPACITY);
}

void logging_end_routine(cJSON *line)
{
    append_if_room(line, CAPACITY / 2);
}

void logging_say(const char *level, const char *event, const char *format, ...)
{
    char detail[2 * DETAIL_SIZE], printable[4 * sizeof detail + 1];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    text_printable(detail, sizeof detail, printable);
    cJSON *line = logging_begin(level, event);
    json_put(line, "detail", json_word(printable));
    logging_end(line);
}

int64_t logging_dropped(void)
{
    pthread_mutex_lock(&the_log.lock);
    int64_t dropped = the_log.dropped;
    pthread_mutex_unlock(&the_log.lock);
    return dropped;
}
