/* Why a move is illegal, by the rule that it breaks. */
#pragma once

#include "base/fault.h"
#include "engine/rules/contest.h"
#include "engine/rules/moves.h"

/* Fails with FAULT_ILLEGAL_MOVE. `move` is the holder's, as move_judge left it. */
bool refuse_move(const Contest *contest, MoveVerdict verdict, Move move, Fault *fault);
