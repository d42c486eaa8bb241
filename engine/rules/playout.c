#include "engine/rules/playout.h"

void playout_make(Contest *contest, const Play *play)
{
    for (int i = 0; i < play->count; i++) {
        contest_move(contest, play->moves[i]);
        Seat beaten = play->moves[i].captured.count ? contest_beaten_seat(contest) : NONE;
        if (beaten != NONE)
            contest_leave(contest, beaten);
    }
}

NextAction playout_settle(Contest *contest)
{
    for (;;) {
        NextAction action = contest_next(contest);
        if (action == NEXT_PASS)
            contest_pass(contest, contest_receiver(contest));
        else if (action == NEXT_LAPSE)
            contest_lapse(contest);
        else if (action == NEXT_PUT_OUT)
            contest_leave(contest, contest_beaten_seat(contest));
        else
            return action;
    }
}
