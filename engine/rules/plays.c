#include "engine/rules/plays.h"

#include <string.h>

Play play_begin(const Contest *contest)
{
    return (Play){.position = contest->position, .dice = contest->dice};
}

void play_extend(const Contest *contest, Play *play, Move move)
{
    play->moves[play->count++] = move;
    move_make(&play->position, contest->holder, &play->dice, move);
    if (position_has_won(&contest->rules, &play->position, contest->holder))
        play->dice = (Dice){0};
}

void play_continuations(const Contest *contest, const Play *play, MoveList *out)
{
    out->count = 0;
    if (play->dice.count)
        moves_list(&contest->rules, &play->position, contest->holder, play->dice, out);
}

/* Fifteen counters and three dice reach under 5,000 states; with two dice, under 300. */
enum { SLOTS_FOR_THREE_DICE = 8192, SLOTS_FOR_TWO_DICE = 512 };

typedef struct {
    const Contest *contest;
    PlayVisitor *visit;
    void *context;
    uint64_t *seen; /* an open-addressed set of fingerprints */
    unsigned slots;
} Search;

static uint64_t fingerprint(const Play *play)
{
    uint64_t words[(sizeof play->position + sizeof play->dice + 7) / 8] = {0};
    memcpy(mempcpy(words, &play->position, sizeof play->position), &play->dice, sizeof play->dice);
    uint64_t mixed = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        mixed = (mixed ^ words[i] ^ (words[i] >> 29)) * UINT64_C(0x9E3779B97F4A7C15);
        mixed ^= mixed >> 32;
    }
    return mixed | UINT64_C(1) << 63;
}

static bool first_visit(Search *search, const Play *play)
{
    uint64_t print = fingerprint(play);
    unsigned mask = search->slots - 1, slot = (unsigned)print & mask;
    while (search->seen[slot] && search->seen[slot] != print)
        slot = (slot + 1) & mask;
    bool first = !search->seen[slot];
    search->seen[slot] = print;
    return first;
}

static bool explore(Search *search, const Play *play)
{
    MoveList next;
    play_continuations(search->contest, play, &next);
    if (!next.count)
        return search->visit(play, search->context);
    for (int i = 0; i < next.count; i++) {
        Play longer = *play;
        play_extend(search->contest, &longer, next.moves[i]);
        if (first_visit(search, &longer) && !explore(search, &longer))
            return false;
    }
    return true;
}

void plays_search(const Contest *contest, PlayVisitor *visit, void *context)
{
    uint64_t seen[SLOTS_FOR_THREE_DICE];
    Search search = {contest, visit, context, seen,
                     contest->dice.count > 2 ? SLOTS_FOR_THREE_DICE : SLOTS_FOR_TWO_DICE};
    memset(seen, 0, search.slots * sizeof *seen);
    Play empty = play_begin(contest);
    explore(&search, &empty);
}

typedef struct {
    Play *first;
    int found;
} Census;

static bool count_to_two(const Play *play, void *context)
{
    Census *census = context;
    if (!census->found)
        *census->first = *play;
    return ++census->found < 2;
}

bool plays_forced(const Contest *contest, Play *only)
{
    Census census = {only, 0};
    plays_search(contest, count_to_two, &census);
    return census.found == 1;
}
