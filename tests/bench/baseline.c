/* The least that a libmicrohttpd and SQLite service can do, to measure Tablas against. A GET is
 * answered from memory. A POST adds a row to one of 64 logs and is answered once that is synced, in a
 * commit shared with whatever arrived meanwhile. Both answers are the size of a Game.
 *
 * Usage: baseline FILE. It prints its port, and runs until killed. Keep it under 128 connections. */
#include <microhttpd.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CONNECTIONS = 127, ANSWER_BYTES = 1500 };

typedef struct {
    int count;
    struct MHD_Connection *connections[MAX_CONNECTIONS];
} Posts;

static pthread_mutex_t posts_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t post_arrived = PTHREAD_COND_INITIALIZER;
static Posts posts;

static enum MHD_Result answer(struct MHD_Connection *connection)
{
    char text[ANSWER_BYTES];
    memset(text, ' ', sizeof text);
    struct MHD_Response *response = MHD_create_response_from_buffer(sizeof text, text, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type", "application/json");
    enum MHD_Result queued = MHD_queue_response(connection, MHD_HTTP_OK, response);
    MHD_destroy_response(response);
    return queued;
}

static enum MHD_Result receive(void *unused, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *upload,
                               size_t *upload_size, void **stage)
{
    (void)unused, (void)path, (void)version, (void)upload;
    if (!*stage || *upload_size) {
        *stage = connection;
        *upload_size = 0;
        return MHD_YES;
    }
    if (strcmp(method, "GET") == 0 || *stage == &posts)
        return answer(connection);
    *stage = &posts;
    MHD_suspend_connection(connection);
    pthread_mutex_lock(&posts_lock);
    posts.connections[posts.count++] = connection;
    pthread_cond_signal(&post_arrived);
    pthread_mutex_unlock(&posts_lock);
    return MHD_YES;
}

static Posts await_posts(void)
{
    pthread_mutex_lock(&posts_lock);
    while (!posts.count)
        pthread_cond_wait(&post_arrived, &posts_lock);
    Posts taken = posts;
    posts.count = 0;
    pthread_mutex_unlock(&posts_lock);
    return taken;
}

static void require(sqlite3 *db, int outcome)
{
    if (outcome == SQLITE_OK || outcome == SQLITE_DONE)
        return;
    fprintf(stderr, "baseline: %s\n", sqlite3_errmsg(db));
    exit(EXIT_FAILURE);
}

static _Noreturn void write_for_ever(sqlite3 *db)
{
    sqlite3_stmt *append = NULL;
    require(db, sqlite3_prepare_v2(db, "INSERT INTO logs VALUES (?1 % 64, ?1 / 64, zeroblob(200))", -1,
                                   &append, NULL));
    for (sqlite3_int64 rows = 0;;) {
        Posts batch = await_posts();
        require(db, sqlite3_exec(db, "BEGIN IMMEDIATE", NULL, NULL, NULL));
        for (int i = 0; i < batch.count; i++) {
            sqlite3_bind_int64(append, 1, rows++);
            require(db, sqlite3_step(append));
            sqlite3_reset(append);
        }
        require(db, sqlite3_exec(db, "COMMIT", NULL, NULL, NULL));
        for (int i = 0; i < batch.count; i++)
            MHD_resume_connection(batch.connections[i]);
    }
}

int main(int argc, char **argv)
{
    struct sockaddr_in loopback = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    struct MHD_Daemon *daemon = MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, receive, NULL,
        MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_CONNECTION_LIMIT, MAX_CONNECTIONS, MHD_OPTION_END);
    sqlite3 *db = NULL;
    if (argc != 2 || !daemon || sqlite3_open(argv[1], &db) != SQLITE_OK)
        return EXIT_FAILURE;
    require(db, sqlite3_exec(
                    db,
                    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                    "CREATE TABLE logs (log INT, seq INT, row BLOB, PRIMARY KEY (log, seq)) WITHOUT ROWID",
                    NULL, NULL, NULL));
    printf("The baseline is serving http://127.0.0.1:%d\n",
           MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    fflush(stdout);
    write_for_ever(db);
}
