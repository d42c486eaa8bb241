#include "api/http/life.h"

#include "api/http/intake.h"
#include "api/http/keys.h"
#include "api/http/reply.h"
#include "api/http/steps.h"
#include "api/request/route.h"
#include "base/memory.h"
#include "db/games/remaking.h"
#include "system/clock.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A few at a time, so that new requests reach the writer while the rest of its last batch is answered, and
 * nobody waits for a whole crowd of watchers to be served. */
enum { RETURNS_AT_ONCE = 8, WAKINGS_AT_ONCE = 16, LAGGARDS_AT_ONCE = 1 };

/* To resume any connection, libmicrohttpd walks through all that are suspended. Walking past this many costs
 * about as much as serving one, so in a crowd more are served for each walk. */
enum { SUSPENDED_FOR_ONE_MORE = 160 };

enum {
    AWAY = 1 << PHASE_WORKING | 1 << PHASE_WRITING | 1 << PHASE_REMAKING,
    PARKED = 1 << PHASE_WAITING | 1 << PHASE_LULL,
};

static bool is_in(const Request *request, unsigned states)
{
    return states >> request->phase & 1;
}

static void move_to(Request *request, Phase next)
{
    static const unsigned allowed[] = {
        [PHASE_RECEIVING] = 1 << PHASE_RUNNING | 1 << PHASE_READY,
        [PHASE_RUNNING] = AWAY | 1 << PHASE_WAITING | 1 << PHASE_READY,
        [PHASE_WORKING] = 1 << PHASE_RUNNING | 1 << PHASE_READY,
        [PHASE_WRITING] = 1 << PHASE_RUNNING | 1 << PHASE_READY,
        [PHASE_REMAKING] = 1 << PHASE_RUNNING | 1 << PHASE_READY,
        [PHASE_WAITING] = 1 << PHASE_RUNNING,
        [PHASE_READY] = 1 << PHASE_SENDING,
        [PHASE_SENDING] = 1 << PHASE_LULL,
        [PHASE_LULL] = 1 << PHASE_SENDING,
    };
    g_assert(allowed[request->phase] >> next & 1);
    request->phase = next;
    /* Between two suspended states it stays suspended. */
    bool suspend = is_in(request, AWAY | PARKED);
    if (next == PHASE_RUNNING || suspend == request->suspended)
        return;
    request->suspended = suspend;
    request->lives->suspended_count += suspend ? 1 : -1;
    (suspend ? MHD_suspend_connection : MHD_resume_connection)(request->connection);
}

static void hand_back(Request *request)
{
    mailbox_hand_back(&request->lives->mailbox, request);
}

static void hand_back_write(Write *write)
{
    hand_back(write->context);
}

static void send_to_writer(Request *request, Phase state, WriteFunction *run)
{
    move_to(request, state);
    request->write = (Write){run, hand_back_write, request, &request->fault};
    *request->lives->writes_end = &request->write;
    request->lives->writes_end = &request->write.next;
}

static bool remake_stale_game(Db *db, void *request, Fault *fault)
{
    return remaking_write(db, &(Remake){((Request *)request)->stale_game}, fault);
}

/* Does what the last step has named. */
static void proceed(Request *request)
{
    Lives *lives = request->lives;
    int then = request->fault.code ? THEN_ANSWER : request->then;
    if ((then == THEN_WAIT || then == THEN_STREAM) && !waiters_enrol(&lives->waiters, request))
        then = THEN_ANSWER;
    if (then == THEN_WRITE) {
        send_to_writer(request, PHASE_WRITING, keys_write_once);
    } else if (then == THEN_WORK) {
        move_to(request, PHASE_WORKING);
        workers_submit(lives->workers[request->lane], request);
    } else if (then == THEN_WAIT) {
        move_to(request, PHASE_WAITING);
    } else {
        if (then == THEN_STREAM)
            reply_begin_stream(request);
        move_to(request, PHASE_READY);
    }
}

/* A handler that meets a snapshot that cannot be read is run again, once the writer has rebuilt that. */
static void run(Request *request, Step *step)
{
    bool had_state = request->state;
    move_to(request, PHASE_RUNNING);
    request->must_not_wait |= request->lives->stopping;
    steps_run(request, step, request->lives->db);
    if (request->fault.code != FAULT_STALE_SNAPSHOT) {
        proceed(request);
        return;
    }
    if (!had_state)
        request_drop_state(request);
    request_drop_answer(request);
    request->step = step == steps_begin ? steps_run_handler : step;
    send_to_writer(request, PHASE_REMAKING, remake_stale_game);
}

static void take_back(Request *request)
{
    Fault *fault = &request->fault;
    if (request->phase == PHASE_WRITING && fault->code == FAULT_UNAVAILABLE)
        fail_because(fault, FAULT_UNAVAILABLE, MESSAGE("write_outcome_unknown"));
    request->has_written |= request->phase == PHASE_WRITING && !request->repeated;
    if (fault->code) {
        move_to(request, PHASE_READY);
    } else if (request->phase == PHASE_WORKING) {
        move_to(request, PHASE_RUNNING);
        proceed(request);
    } else {
        run(request, request->step);
    }
}

static void wake(Request *request)
{
    if (request->phase == PHASE_LULL)
        move_to(request, PHASE_SENDING);
    else if (request->phase == PHASE_WAITING)
        run(request, steps_poll_again);
}

/* Called only when the client has taken all that it was given, so a slow one costs no memory. Returning 0
 * without suspending would spin. */
static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room)
{
    (void)position;
    Request *request = context;
    request->must_not_wait |= request->lives->stopping;
    ssize_t size = reply_read_stream(request, request->lives->db, out, room);
    if (size == 0)
        move_to(request, PHASE_LULL);
    if (size == 0 && request->is_behind)
        waiters_add_laggard(&request->lives->waiters, request);
    return size;
}

static enum MHD_Result send_answer(Request *request)
{
    move_to(request, PHASE_SENDING);
    budget_keep_only_answer(&request->lives->budget, request);
    return reply_send(request, read_stream, request->lives->stopping);
}

Request *life_new(Lives *lives, struct MHD_Connection *connection, const char *method, const char *target)
{
    Request *request = g_malloc0(sizeof *request);
    request->method = method;
    request->path = target;
    request->services = &lives->services;

    request->began_micros = steady_micros();
    request->body = g_string_new("");
    request->answer.body = g_string_new("");
    request->connection = connection;
    request->lives = lives;
    lives->count++;
    return request;
}

/* An answer given now closes the connection, so only a body that must not be read gets one. */
enum MHD_Result life_take_headers(Request *request)
{
    bool may_read_body = intake_read_head(request);
    if (request->lives->stopping)
        may_read_body = fail(&request->fault, FAULT_UNAVAILABLE, MESSAGE("server_stopping"));
    if (!may_read_body) {
        move_to(request, PHASE_READY);
        return send_answer(request);
    }
    if (!request->fault.code && request->route->traits & READS_FILE)
        steps_run(request, steps_admit, request->lives->db);
    return MHD_YES;
}

/* No answer can be given in mid-upload, so after a refusal the rest is read and thrown away. */
enum MHD_Result life_take_body(Request *request, const char *bytes, size_t size)
{
    BodyBudget *budget = &request->lives->budget;
    request->received += size;
    if (request->fault.code || !intake_allows_size(request, request->received) ||
        !budget_add_upload(budget, request, bytes, size))
        budget_drop_upload(budget, request);
    return request->received <= MOST_DISCARDED ? MHD_YES : MHD_NO;
}

enum MHD_Result life_carry_on(Request *request)
{
    if (request->phase == PHASE_RECEIVING && (request->fault.code || request->answer.status))
        move_to(request, PHASE_READY);
    else if (request->phase == PHASE_RECEIVING)
        run(request, steps_begin);
    return request->phase == PHASE_READY ? send_answer(request) : MHD_YES;
}

void life_end(Request *request)
{
    Lives *lives = request->lives;
    g_assert(!request->suspended);
    waiters_remove(&lives->waiters, request);
    budget_drop_all(&lives->budget, request);
    intake_free_head(request);
    request_drop_state(request);
    request_drop_answer(request);
    g_string_free(request->answer.body, true);
    g_clear_pointer(&request->news, g_array_unref);
    lives->count--;
    g_free(request);
}

bool lives_open(Lives *lives, Fault *fault)
{
    const char *path = store_path(lives->services.store);
    lives->writes_end = &lives->writes;
    budget_open(&lives->budget);
    bool opened = mailbox_open(&lives->mailbox, lives->services.store);
    if (!waiters_open(&lives->waiters) || !opened)
        return fail(fault, FAULT_UNAVAILABLE,
                    MESSAGE("cannot_watch_sockets", ARG_TEXT("error", strerror(errno))));
    lives->db = db_open_reader(path, fault);
    if (!lives->db)
        return false;

    for (Lane lane = LANE_QUICK; lane < LANES; lane++) {
        lives->workers[lane] = workers_start(path, lane != LANE_QUICK, hand_back, fault);
        if (!lives->workers[lane])
            return false;
    }
    return true;
}

void lives_close(Lives *lives)
{
    for (Lane lane = LANE_QUICK; lane < LANES; lane++)
        workers_stop(lives->workers[lane]);
    db_close(lives->db);
    budget_close(&lives->budget);
    waiters_close(&lives->waiters);
    mailbox_close(&lives->mailbox, lives->services.store);
}

static void wake_some(Line *line, int most)
{
    for (Request *next; most && (next = waiters_next(line)); most--)
        wake(next);
}

bool lives_have_work(const Lives *lives)
{
    return !STAILQ_EMPTY(&lives->mailbox.collected) || !TAILQ_EMPTY(&lives->waiters.line) ||
           !TAILQ_EMPTY(&lives->waiters.laggards);
}

void lives_carry_on(Lives *lives)
{
    const GArray *news = mailbox_collect(&lives->mailbox);
    for (guint i = 0; i < news->len; i++)
        waiters_tell(&lives->waiters, &g_array_index(news, Notice, i));
    int more = lives->suspended_count / SUSPENDED_FOR_ONE_MORE;
    int returns = RETURNS_AT_ONCE + more;
    for (Request *next; returns && (next = mailbox_next(&lives->mailbox)); returns--)
        take_back(next);
    wake_some(&lives->waiters.line, WAKINGS_AT_ONCE + more);
    wake_some(&lives->waiters.laggards, LAGGARDS_AT_ONCE + more);
}

void lives_submit_writes(Lives *lives)
{
    if (lives->writes)
        store_submit(lives->services.store, lives->writes);
    lives->writes = NULL;
    lives->writes_end = &lives->writes;
}

void lives_begin_stopping(Lives *lives)
{
    lives->stopping = true;
    waiters_find_due(&lives->waiters, NEVER);
}

void lives_refuse_queued(Lives *lives)
{
    for (Lane lane = LANE_QUICK; lane < LANES; lane++)
        workers_refuse_queued(lives->workers[lane]);
}
