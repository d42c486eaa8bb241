/* Tournaments as JSON. */
#pragma once

#include "base/json.h"
#include "db/tournaments/log.h"

/* Each list ends with null. */
extern const char *const TOURNAMENT_FORMAT_NAMES[], *const VENUE_NAMES[];

cJSON *view_tournament_summary(const StoredTournament *stored);
cJSON *view_tournament(const StoredTournament *stored);
cJSON *view_tournament_codes(const StoredTournament *stored);
cJSON *view_tournament_standings(const Tournament *tournament);
cJSON *view_tournament_act(const TournamentAct *act);
