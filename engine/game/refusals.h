/* Why a move is illegal, in words that give the rule and that a frontend can show as they are. */
#pragma once

#include "base/fault.h"
#include "engine/rules/contest.h"
#include "engine/rules/moves.h"

/* Fails with FAULT_ILLEGAL_MOVE. `move` is the holder's, as move_judge left it. */
bool refuse_move(const Contest *contest, MoveVerdict verdict, Move move, Fault *fault);
