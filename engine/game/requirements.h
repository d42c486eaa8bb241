/* Whether the rules allow a decision, and if not, why. Live play,
 * preview and the audit all ask here. Each check returns false and fills `fault` to refuse. */
#pragma once

#include "base/fault.h"
#include "engine/game/undo_stack.h"

/* Moves as asked for: `from` and `die` say which they are. A request may list more, but with one more
 * than there are dice it is sure to be refused, so the rest are not kept. */
typedef struct {
    int count;
    Move moves[MAX_DICE + 1];
} AskedMoves;

AskedMoves asked_moves_of(const Play *play);

extern const char *const MOVE_VERDICT_NAMES[];

bool require_valid_position(const Rules *rules, const Position *position, Fault *fault);
bool require_valid_setup(const Setup *setup, Fault *fault);

/* NONE expects any version. */
bool require_version(const Game *game, int expected, Fault *fault);
bool require_status(const Game *game, GameStatus needed, Fault *fault);
bool require_seat_exists(const Game *game, Seat seat, Fault *fault);

/* The game is active and at the version expected, and the player still plays in it: `out` lists where. */
bool require_playing(const Game *game, const char *player, int expected_version, SeatList *out, Fault *fault);

/* The game is active, and the seat to act has to take this action: NEXT_ROLL or NEXT_MOVE. */
bool require_action(const Game *game, NextAction action, Fault *fault);

/* Dice that a player typed in could have been thrown. `out` has them with any fixed die. */
bool require_typed_dice(const Rules *rules, Dice typed, Dice *out, Fault *fault);

/* The moves name no point beyond this game's board. */
bool require_points_exist(const Game *game, const AskedMoves *asked, Fault *fault);

/* The holder may make these moves, which `out` then has in full. If one is illegal, `instead` gets the
 * moves that were legal in its place. */
bool require_legal_moves(const Game *game, const AskedMoves *asked, Play *out, MoveList *instead,
                         Fault *fault);

/* `player` may take the seat, or, if that is "", a bot may. */
bool require_may_take_seat(const Game *game, Seat seat, const char *player, bool invited, Fault *fault);
bool require_may_free_seat(const Game *game, Seat seat, const char *player, Fault *fault);
bool require_creator(const Game *game, const char *player, const char *message_id, Fault *fault);
bool require_deadline_passed(const Game *game, Millis now, Fault *fault);

/* The seat to act is one that can be put out for absence, once the others have waited long enough. */
bool require_claimable(const Game *game, Fault *fault);

/* `last`, which is null if there is no such roll or move, may be taken back. */
bool require_undoable(const Game *game, const UndoEntry *last, Fault *fault);
