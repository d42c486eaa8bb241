/* The search makes each move on one board and takes it back afterwards. Different orders of moves mostly
 * lead to the same place, so it keeps a fingerprint of each state that it has reached, and goes on from
 * each only once. */
#include "engine/rules/plays.h"

#include <string.h>

void play_begin(const Contest *contest, Play *play)
{
    play->count = 0;
    memset(play->moves, 0, sizeof play->moves);
    play->position = contest->position;
    play->dice = contest->dice;
}

void play_extend(const Contest *contest, Play *play, Move move)
{
    play->moves[play->count++] = move;
    move_make(&contest->rules, &play->position, contest->holder, &play->dice, move);
    if (move_has_won(&contest->rules, &play->position, contest->holder, move))
        play->dice = (Dice){0};
}

void play_continuations(const Contest *contest, const Play *play, MoveList *out)
{
    out->count = 0;
    if (play->dice.count)
        moves_list(&contest->rules, &play->position, contest->holder, play->dice, out);
}

/* Seventeen lone counters and three dice reach under 8,000 states. The set of them is not a GHashTable, with
 * which hard bots playing Emperador take 15% more instructions (callgrind). */
enum { MAX_SLOTS = 16384 };

typedef struct {
    const Contest *contest;
    PlayVisitor *visit;
    void *context;
    Play play;
    int max_unplayed; /* the pips that a whole play may leave */
    uint64_t *seen;   /* an open-addressed set of fingerprints */
    unsigned slots, room;
} Search;

/* A well-mixed number for each thing that a state is made of. */
static inline uint64_t hash_of(int thing)
{
    uint64_t mixed = (uint64_t)(thing + 1) * UINT64_C(0x9E3779B97F4A7C15);
    mixed = (mixed ^ mixed >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    return mixed ^ mixed >> 32;
}

/* A fingerprint is a sum over the moves, so it does not depend on their order. */
static inline uint64_t hash_of_move(Move move)
{
    uint64_t hash = hash_of(move.to) - hash_of(move.from);
    if (move.captured.count)
        hash += move.captured.count * hash_of((move.captured.seat + 1) * ROW_SIZE + move.to);
    return hash;
}

/* `shifted` is the sum of the hashes of the play's moves. The rest of a state is its two dice at most, and
 * whether the opening lasts. */
static inline bool first_visit(Search *search, uint64_t shifted)
{
    const uint8_t *pips = search->play.dice.pips;
    int rest = pips[0] << 12 | pips[1] << 16 | (search->play.position.opening + 1) << 20;
    uint64_t fingerprint = (shifted + hash_of(rest)) | 1;
    unsigned mask = search->slots - 1, slot = (unsigned)(fingerprint >> 32) & mask;
    while (search->seen[slot] && search->seen[slot] != fingerprint)
        slot = (slot + 1) & mask;
    if (search->seen[slot])
        return false;
    /* Some slots always stay empty to end that loop. Without room, a state may be visited twice. */
    if (search->room) {
        search->room--;
        search->seen[slot] = fingerprint;
    }
    return true;
}

static bool explore(Search *search, uint64_t shifted)
{
    const Contest *contest = search->contest;
    Play *play = &search->play;
    MoveList next;
    moves_list_singly(&contest->rules, &play->position, contest->holder, play->dice, &next);
    if (!next.count)
        return dice_total(play->dice) > search->max_unplayed || search->visit(play, search->context);
    Dice dice = play->dice;
    bool opening = play->position.opening, goes_on = true;
    for (int i = 0; goes_on && i < next.count; i++) {
        uint64_t further = shifted + hash_of_move(next.moves[i]);
        play_extend(contest, play, next.moves[i]);
        if (first_visit(search, further))
            goes_on = play->dice.count ? explore(search, further) : search->visit(play, search->context);
        move_shift(&contest->rules, &play->position, contest->holder, next.moves[i], -1);
        play->moves[--play->count] = (Move){0};
        play->position.opening = opening;
        play->dice = dice;
    }
    return goes_on;
}

/* Each die moves one of the stacks that are there, or one that an earlier die has made. Clearing a table
 * much larger than that would cost more than a small search. */
static unsigned slots_needed(const Contest *contest)
{
    const uint8_t *own = contest->position.counters[contest->holder];
    unsigned stacks = 0, states = 4, slots = 64;
    for (int point = HAND; point <= contest->rules.points; point++)
        stacks += own[point] > 0;
    for (unsigned die = 0; die < contest->dice.count; die++)
        states *= stacks + die + 1;
    while (slots < states && slots < MAX_SLOTS)
        slots *= 2;
    return slots;
}

void plays_search(const Contest *contest, PlayVisitor *visit, void *context)
{
    uint64_t seen[MAX_SLOTS];
    Search search;
    search.contest = contest;
    search.visit = visit;
    search.context = context;
    search.max_unplayed = dice_total(contest->dice);
    if (contest->rules.greatest_play)
        search.max_unplayed -=
            moves_max_pips(&contest->rules, &contest->position, contest->holder, contest->dice);
    search.seen = seen;
    search.slots = slots_needed(contest);
    search.room = search.slots - search.slots / 8;
    memset(seen, 0, search.slots * sizeof *seen);
    play_begin(contest, &search.play);
    explore(&search, 0);
}

typedef struct {
    Play *first;
    int found;
} PlayCount;

static bool count_to_two(const Play *play, void *context)
{
    PlayCount *count = context;
    if (!count->found)
        *count->first = *play;
    return ++count->found < 2;
}

bool plays_forced(const Contest *contest, Play *only)
{
    PlayCount count = {only, 0};
    plays_search(contest, count_to_two, &count);
    return count.found == 1;
}
