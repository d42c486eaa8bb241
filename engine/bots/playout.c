#include "engine/bots/playout.h"

void playout_make(Contest *contest, const Play *play)
{
    for (int i = 0; i < play->count; i++)
        contest_move(contest, play->moves[i]);
}

NextStep playout_settle(Contest *contest)
{
    for (;;) {
        NextStep step = contest_next(contest);
        if (step == NEXT_PASS)
            contest_pass(contest, contest_receiver(contest));
        else if (step == NEXT_LAPSE)
            contest_lapse(contest);
        else
            return step;
    }
}
