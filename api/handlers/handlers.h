/* The handlers, a file for each resource. */
#pragma once

#include "api/request.h"

/* players.c */
Step create_player, get_me, rename_me, erase_me, issue_token, list_tokens, revoke_token;
/* games.c */
Step create_game, get_game, cancel_game, list_rulesets, get_ruleset;
/* seats.c */
Step take_seat, free_seat, resign_seat, get_invite;
/* turns.c */
Step roll_dice, make_moves, preview_moves, get_hint;
/* lists.c */
Step list_games, list_my_games;
/* events.c */
Step list_events, stream_events;
/* messages.c */
Step list_messages, post_message;
/* archives.c */
Step export_game, audit_game, import_game;
/* site.c */
Step get_page, get_web_file, get_openapi, get_health, get_metrics;
