/* Players, and what is theirs, as JSON. */
#pragma once

#include "base/json.h"
#include "db/games/messages.h"
#include "db/people/away.h"
#include "db/people/inbox.h"
#include "db/people/links.h"

cJSON *view_player(const Player *player);
cJSON *view_inbox(InboxCounts counts);
cJSON *view_link(const Link *link);
cJSON *view_away(Away away);

/* The address that the player gave last, or null. */
cJSON *view_email(Db *db, const char *player);

cJSON *view_message(const ChatMessage *message);

/* At most `limit` messages after seq `after`, and whether there are more. */
cJSON *view_chat(Db *db, const ChatReader *reader, int after, int limit);
