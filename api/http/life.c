#include "api/http/life.h"

#include "api/http/intake.h"
#include "api/http/keys.h"
#include "api/http/reply.h"
#include "api/http/steps.h"
#include "base/memory.h"
#include "db/games/remaking.h"
#include "system/clock.h"

#include <assert.h>
#include <stdlib.h>

/* A few at a time, so that new requests reach the writer while the rest of its last batch is answered, and
 * nobody waits for a whole crowd of watchers to be served. */
enum { RETURNS_AT_ONCE = 8, WAKINGS_AT_ONCE = 16, LAGGARDS_AT_ONCE = 1 };

/* To resume any connection, libmicrohttpd walks through all that are suspended. Walking past this many costs
 * about as much as serving one, so in a crowd more are served for each walk. */
enum { SUSPENDED_FOR_ONE_MORE = 160 };

enum {
    AWAY = 1 << STATE_WORKING | 1 << STATE_WRITING | 1 << STATE_REMAKING,
    PARKED = 1 << STATE_WAITING | 1 << STATE_LULL,
};

static bool is_in(const Exchange *exchange, unsigned states)
{
    return states >> exchange->state & 1;
}

static void move_to(Exchange *exchange, ExchangeState next)
{
    static const unsigned allowed[] = {
        [STATE_RECEIVING] = 1 << STATE_RUNNING | 1 << STATE_READY,
        [STATE_RUNNING] = AWAY | 1 << STATE_WAITING | 1 << STATE_READY,
        [STATE_WORKING] = 1 << STATE_RUNNING | 1 << STATE_READY,
        [STATE_WRITING] = 1 << STATE_RUNNING | 1 << STATE_READY,
        [STATE_REMAKING] = 1 << STATE_RUNNING | 1 << STATE_READY,
        [STATE_WAITING] = 1 << STATE_RUNNING,
        [STATE_READY] = 1 << STATE_SENDING,
        [STATE_SENDING] = 1 << STATE_LULL,
        [STATE_LULL] = 1 << STATE_SENDING,
    };
    assert(allowed[exchange->state] >> next & 1);
    exchange->state = next;
    /* Between two suspended states it stays suspended. */
    bool suspend = is_in(exchange, AWAY | PARKED);
    if (next == STATE_RUNNING || suspend == exchange->suspended)
        return;
    exchange->suspended = suspend;
    exchange->lives->suspended_count += suspend ? 1 : -1;
    (suspend ? MHD_suspend_connection : MHD_resume_connection)(exchange->connection);
}

static void hand_back(Exchange *exchange)
{
    mailbox_hand_back(&exchange->lives->mailbox, exchange);
}

static void hand_back_write(Write *write)
{
    hand_back(write->context);
}

static void send_to_writer(Exchange *exchange, ExchangeState state, WriteFunction *run)
{
    move_to(exchange, state);
    exchange->write = (Write){run, hand_back_write, exchange, &exchange->request.fault};
    *exchange->lives->writes_end = &exchange->write;
    exchange->lives->writes_end = &exchange->write.next;
}

static bool remake_stale_game(Db *db, void *exchange, Fault *fault)
{
    return remaking_write(db, &(Remake){((Exchange *)exchange)->stale_game}, fault);
}

/* Does what the last step has named. */
static void proceed(Exchange *exchange)
{
    Lives *lives = exchange->lives;
    Course *course = &exchange->course;
    Then then = exchange->request.fault.code ? THEN_ANSWER : course->then;
    if ((then == THEN_WAIT || then == THEN_STREAM) && !waiters_enrol(&lives->waiters, exchange))
        then = THEN_ANSWER;
    if (then == THEN_WRITE) {
        send_to_writer(exchange, STATE_WRITING, keys_write_once);
    } else if (then == THEN_WORK) {
        move_to(exchange, STATE_WORKING);
        workers_submit(lives->workers[course->lane], exchange);
    } else if (then == THEN_WAIT) {
        move_to(exchange, STATE_WAITING);
    } else {
        if (then == THEN_STREAM)
            reply_begin_stream(exchange);
        move_to(exchange, STATE_READY);
    }
}

static void run(Exchange *exchange, Step *step)
{
    Request *request = &exchange->request;
    bool had_state = request->state;
    move_to(exchange, STATE_RUNNING);
    exchange->course.must_not_wait |= exchange->lives->stopping;
    games_take_wanted_replay(exchange->lives->db); /* any that the step of a stream has left */
    steps_run(exchange, step, exchange->lives->db);
    exchange->stale_game = games_take_wanted_replay(exchange->lives->db);
    if (!exchange->stale_game) {
        proceed(exchange);
        return;
    }
    if (!had_state)
        course_drop_state(request);
    course_drop_answer(request);
    exchange->course.step = step == steps_begin ? steps_run_handler : step;
    send_to_writer(exchange, STATE_REMAKING, remake_stale_game);
}

static void take_back(Exchange *exchange)
{
    Fault *fault = &exchange->request.fault;
    if (exchange->state == STATE_WRITING && fault->code == FAULT_UNAVAILABLE)
        fail_because(fault, FAULT_UNAVAILABLE,
                     "This may not have been stored: retry with the same Idempotency-Key. ");
    exchange->has_written |= exchange->state == STATE_WRITING && !exchange->request.repeated;
    if (fault->code) {
        move_to(exchange, STATE_READY);
    } else if (exchange->state == STATE_WORKING) {
        move_to(exchange, STATE_RUNNING);
        proceed(exchange);
    } else {
        run(exchange, exchange->course.step);
    }
}

static void wake(Exchange *exchange)
{
    if (exchange->state == STATE_LULL)
        move_to(exchange, STATE_SENDING);
    else if (exchange->state == STATE_WAITING)
        run(exchange, steps_poll_again);
}

/* Called only when the client has taken all that it was given, so a slow one costs no memory. Returning 0
 * without suspending would spin. */
static ssize_t read_stream(void *context, uint64_t position, char *out, size_t room)
{
    (void)position;
    Exchange *exchange = context;
    exchange->course.must_not_wait |= exchange->lives->stopping;
    ssize_t size = reply_read_stream(exchange, exchange->lives->db, out, room);
    if (size == 0)
        move_to(exchange, STATE_LULL);
    if (size == 0 && exchange->course.is_behind)
        waiters_add_laggard(&exchange->lives->waiters, exchange);
    return size;
}

static enum MHD_Result send_answer(Exchange *exchange)
{
    move_to(exchange, STATE_SENDING);
    budget_keep_only_answer(&exchange->lives->budget, exchange);
    return reply_send(exchange, read_stream, exchange->lives->stopping);
}

Exchange *life_new(Lives *lives, struct MHD_Connection *connection, const char *method, const char *target)
{
    Exchange *exchange = allocate_zeroed(sizeof *exchange);
    exchange->request.method = method;
    exchange->request.path = target;
    exchange->request.services = &lives->services;
    exchange->request.course = &exchange->course;
    exchange->course.began_micros = steady_micros();
    exchange->connection = connection;
    exchange->lives = lives;
    lives->count++;
    return exchange;
}

/* An answer given now closes the connection, so only a body that must not be read gets one. */
enum MHD_Result life_take_headers(Exchange *exchange)
{
    Request *request = &exchange->request;
    bool may_read_body = intake_read_head(exchange);
    if (exchange->lives->stopping)
        may_read_body =
            fail(&request->fault, FAULT_UNAVAILABLE, "The server is stopping. Try again shortly.");
    if (!may_read_body) {
        move_to(exchange, STATE_READY);
        return send_answer(exchange);
    }
    if (!request->fault.code && request->route->traits & READS_FILE)
        steps_run(exchange, steps_admit, exchange->lives->db);
    return MHD_YES;
}

/* No answer can be given in mid-upload, so after a refusal the rest is read and thrown away. */
enum MHD_Result life_take_body(Exchange *exchange, const char *bytes, size_t size)
{
    BodyBudget *budget = &exchange->lives->budget;
    exchange->received += size;
    if (exchange->request.fault.code || !intake_allows_size(&exchange->request, exchange->received) ||
        !budget_add_upload(budget, exchange, bytes, size))
        budget_drop_upload(budget, exchange);
    return exchange->received <= MOST_DISCARDED ? MHD_YES : MHD_NO;
}

enum MHD_Result life_carry_on(Exchange *exchange)
{
    if (exchange->state == STATE_RECEIVING &&
        (exchange->request.fault.code || exchange->request.answer.status))
        move_to(exchange, STATE_READY);
    else if (exchange->state == STATE_RECEIVING)
        run(exchange, steps_begin);
    return exchange->state == STATE_READY ? send_answer(exchange) : MHD_YES;
}

void life_end(Exchange *exchange)
{
    Lives *lives = exchange->lives;
    assert(!exchange->suspended);
    waiters_remove(&lives->waiters, exchange);
    budget_drop_all(&lives->budget, exchange);
    intake_free_head(exchange);
    lives->count--;
    free(exchange);
}

bool lives_open(Lives *lives, Fault *fault)
{
    const char *path = store_path(lives->services.store);
    lives->writes_end = &lives->writes;
    mailbox_open(&lives->mailbox, lives->services.store);
    waiters_open(&lives->waiters);
    budget_open(&lives->budget);
    lives->db = db_open_reader(path, fault);
    if (!lives->db)
        return false;
    games_forbid_replays(lives->db);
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
    waiters_close(&lives->waiters);
    mailbox_close(&lives->mailbox, lives->services.store);
}

static void wake_some(Line *line, int most)
{
    for (Exchange *next; most && (next = waiters_next(line)); most--)
        wake(next);
}

bool lives_have_work(const Lives *lives)
{
    return !STAILQ_EMPTY(&lives->mailbox.collected) || !TAILQ_EMPTY(&lives->waiters.line) ||
           !TAILQ_EMPTY(&lives->waiters.laggards);
}

void lives_carry_on(Lives *lives)
{
    const Changes *news = mailbox_collect(&lives->mailbox);
    for (int i = 0; i < news->count; i++)
        waiters_tell(&lives->waiters, &news->notices[i]);
    int more = lives->suspended_count / SUSPENDED_FOR_ONE_MORE;
    int returns = RETURNS_AT_ONCE + more;
    for (Exchange *next; returns && (next = mailbox_next(&lives->mailbox)); returns--)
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
