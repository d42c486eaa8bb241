#include "engine/game/game.h"

#include <string.h>

enum { TIMEOUTS_TO_FORFEIT = 3, MAX_EVENTS_WAITING = 500 };

const char *const GAME_STATUS_NAMES[] = {"waiting", "active", "finished", NULL};

Seat setup_first_seat(const Setup *setup)
{
    bool no_throw = setup->position.seats || setup->terms.dice_source == DICE_MANUAL;
    return setup->terms.first_seat == NONE && no_throw ? 0 : setup->terms.first_seat;
}

static GameSeat seat_as_offered(const SeatOffer *offer, const char *creator)
{
    static const SeatStatus status_of[] = {
        [OFFER_ME] = SEAT_RESERVED,       [OFFER_INVITE] = SEAT_INVITE, [OFFER_OPEN] = SEAT_OPEN,
        [OFFER_PLAYER] = SEAT_CHALLENGED, [OFFER_BOT] = SEAT_RESERVED,
    };
    GameSeat seat = {.status = status_of[offer->kind],
                     .offered_openly = offer->kind == OFFER_OPEN,
                     .bot = offer->kind == OFFER_BOT ? offer->bot : NONE};
    text_copy(seat.player, ID_SIZE, offer->kind == OFFER_ME ? creator : offer->player);
    return seat;
}

static void create(Game *game, const Event *event)
{
    const Setup *setup = &event->setup;
    *game = (Game){.created_at = event->at, .terms = setup->terms};
    game->contest.rules = variant_rules_at(&setup->terms.variant, setup->terms.rules_version);
    game->given = setup->position;
    game->terms.first_seat = setup_first_seat(setup);
    for (Seat seat = 0; seat < setup->offers.count; seat++)
        game->seats[seat] = seat_as_offered(&setup->offers.seats[seat], setup->terms.creator);
}

static void take_seat(GameSeat *seat, const Event *event)
{
    seat->status = SEAT_TAKEN;
    seat->bot = event->bot;
    seat->taken_at = event->seq;
    text_copy(seat->player, ID_SIZE, event->player);
    text_copy(seat->entropy, ENTROPY_SIZE, event->entropy);
}

static void free_seat(Game *game, GameSeat *seat)
{
    game->creator_left_seat |= seat->status == SEAT_TAKEN && strcmp(seat->player, game->terms.creator) == 0;
    bool open = seat->offered_openly;
    *seat = (GameSeat){.status = open ? SEAT_OPEN : SEAT_INVITE, .offered_openly = open, .bot = NONE};
}

static void start(Game *game, const Event *event)
{
    Rules rules = game->contest.rules;
    Position position = game->given.seats ? game->given : position_at_start(&rules, event->first_seat);
    contest_start(&game->contest, &rules, &position, event->first_seat);
    game->status = GAME_ACTIVE;
    game->throws = event->toss.rounds;
}

static void time_out(Game *game, Seat seat)
{
    game->seats[seat].timeouts += seat == game->contest.roller;
    bool forfeits =
        game->terms.on_timeout == TIMEOUT_FORFEIT || game->seats[seat].timeouts >= TIMEOUTS_TO_FORFEIT;
    game->overdue = forfeits ? OVERDUE_FORFEIT : OVERDUE_STAND_IN;
}

/* A player who acts for one seat is present for all of theirs. */
static void forgive_timeouts(Game *game, Seat acting)
{
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (game->seats[seat].timeouts && game_seat_is_held_by(game, seat, game->seats[acting].player))
            game->seats[seat].timeouts = 0;
}

static void leave(Game *game, const Event *event)
{
    if (event->seat == game->contest.holder)
        game->overdue = OVERDUE_NOT;
    if (event->left_because == LEFT_RESIGNED)
        forgive_timeouts(game, event->seat);
    game->seats[event->seat].left_because = event->left_because;
    contest_leave(&game->contest, event->seat);
}

void game_apply(Game *game, const Event *event)
{
    Contest *contest = &game->contest;
    int handovers = contest->handovers;
    switch (event->type) {
    case EVENT_GAME_CREATED:
        create(game, event);
        break;
    case EVENT_SEAT_TAKEN:
        take_seat(&game->seats[event->seat], event);
        break;
    case EVENT_SEAT_FREED:
        free_seat(game, &game->seats[event->seat]);
        break;
    case EVENT_GAME_STARTED:
        start(game, event);
        break;
    case EVENT_DICE_ROLLED:
        contest_roll(contest, event->dice);
        game->throws++;
        break;
    case EVENT_MOVED:
        contest_move(contest, event->move);
        break;
    case EVENT_DICE_PASSED:
        contest_pass(contest, event->to_seat);
        break;
    case EVENT_DICE_LAPSED:
        contest_lapse(contest);
        break;
    case EVENT_TIMED_OUT:
        time_out(game, event->seat);
        break;
    case EVENT_SEAT_LEFT:
        leave(game, event);
        break;
    case EVENT_GAME_FINISHED:
        game->status = GAME_FINISHED;
        game->result = event->result;
        game->secret = event->secret;
        break;
    case EVENT_TAKEN_BACK:
        game->undos++;
        break;
    }
    if ((event->type == EVENT_DICE_ROLLED || event->type == EVENT_MOVED) && event->by == BY_PLAYER)
        forgive_timeouts(game, event->seat);
    if (contest->handovers != handovers) {
        game->handed_over_at = event->at;
        game->overdue = OVERDUE_NOT;
    }
    game->version = event->seq;
    game->head = event->hash;
    game->updated_at = event->at;
}

static bool next_before_start(const Game *game, Event *next)
{
    bool all_taken = true;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const GameSeat *state = &game->seats[seat];
        if (state->status == SEAT_RESERVED) {
            event_begin(next, EVENT_SEAT_TAKEN, seat);
            text_copy(next->player, ID_SIZE, state->player);
            next->bot = state->bot;
            return true;
        }
        all_taken &= state->status == SEAT_TAKEN;
    }
    event_begin(next, EVENT_GAME_STARTED, NONE);
    next->first_seat = game->terms.first_seat;
    return all_taken;
}

bool game_next_by_rule(const Game *game, Event *next)
{
    const Contest *contest = &game->contest;
    if (game->status != GAME_ACTIVE)
        return game->status == GAME_WAITING && next_before_start(game, next);
    NextAction action = contest_next(contest);
    if (action == NEXT_FINISH) {
        event_begin(next, EVENT_GAME_FINISHED, NONE);
        next->result = contest_result(contest);
    } else if (action == NEXT_PASS || action == NEXT_LAPSE) {
        event_begin(next, action == NEXT_PASS ? EVENT_DICE_PASSED : EVENT_DICE_LAPSED, contest->holder);
        next->dice = contest->dice;
        next->to_seat = contest_receiver(contest);
    } else if (action == NEXT_PUT_OUT) {
        event_begin(next, EVENT_SEAT_LEFT, contest_beaten_seat(contest));
        next->left_because = LEFT_NO_COUNTERS;
    } else if (game->overdue == OVERDUE_FORFEIT) {
        event_begin(next, EVENT_SEAT_LEFT, contest->holder);
        next->left_because = LEFT_TIMEOUT;
    } else {
        return false;
    }
    return true;
}

bool game_awaits_seat(const Game *game)
{
    Event next;
    return game->status == GAME_ACTIVE && !game_next_by_rule(game, &next);
}

Position game_position(const Game *game)
{
    const Contest *contest = &game->contest;
    if (contest->turn)
        return contest->position;
    bool start_is_known = !game->given.seats && !contest->rules.beginners_start;
    return start_is_known ? position_at_start(&contest->rules, 0) : position_all_in_hand(&contest->rules);
}

Millis game_deadline(const Game *game)
{
    if (game->status != GAME_ACTIVE || game->terms.turn_seconds == NONE)
        return NEVER;
    return game->handed_over_at + game->terms.turn_seconds * SECOND;
}

const char *game_awaited_player(const Game *game)
{
    const char *player = game->seats[game->contest.holder].player;
    return game->status == GAME_ACTIVE && *player ? player : NULL;
}

bool game_seat_is_held_by(const Game *game, Seat seat, const char *player)
{
    return game->seats[seat].status == SEAT_TAKEN && strcmp(game->seats[seat].player, player) == 0;
}

bool game_seat_is_kept_for(const Game *game, Seat seat, const char *player)
{
    return game->status == GAME_WAITING && game->seats[seat].status == SEAT_CHALLENGED &&
           strcmp(game->seats[seat].player, player) == 0;
}

bool game_keeps_seat_for(const Game *game, const char *player)
{
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (game_seat_is_kept_for(game, seat, player))
            return true;
    return false;
}

bool game_player_is_playing(const Game *game, const char *player)
{
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (game_seat_is_held_by(game, seat, player) && game_seat_is_playing(game, seat))
            return true;
    return false;
}

bool game_seat_is_playing(const Game *game, Seat seat)
{
    return game->seats[seat].status == SEAT_TAKEN && !contest_has_left(&game->contest, seat);
}

Seat game_first_seat_like(const Game *game, Seat seat)
{
    Seat first = 0;
    while (strcmp(game->seats[first].player, game->seats[seat].player) != 0)
        first++;
    return first;
}

int game_seated_since(const Game *game, const char *player)
{
    int since = 0;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (game_seat_is_held_by(game, seat, player) && (!since || game->seats[seat].taken_at < since))
            since = game->seats[seat].taken_at;
    return since;
}

int game_people_playing(const Game *game)
{
    int people = 0;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++) {
        const char *player = game->seats[seat].player;
        bool counts = *player && game_seat_is_playing(game, seat);
        for (Seat earlier = 0; counts && earlier < seat; earlier++)
            counts = !game_seat_is_playing(game, earlier) || !game_seat_is_held_by(game, earlier, player);
        people += counts;
    }
    return people;
}

bool game_is_claimable(const Game *game)
{
    return game->terms.turn_seconds == NONE && game_awaited_player(game) && game_people_playing(game) > 1;
}

bool game_has_too_many_seat_changes(const Game *game)
{
    return game->status == GAME_WAITING && game->version >= MAX_EVENTS_WAITING;
}

bool game_has_another_person(const Game *game, const char *player)
{
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (game->seats[seat].player[0] && strcmp(game->seats[seat].player, player) != 0)
            return true;
    return false;
}

bool game_is_all_held_by(const Game *game, const char *player)
{
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        if (!game_seat_is_held_by(game, seat, player))
            return false;
    return true;
}

bool game_has_single_recorder(const Game *game)
{
    return game->terms.dice_source == DICE_MANUAL && game_is_all_held_by(game, game->seats[0].player);
}
