#include "engine/tournament/tournament.h"

#include <stdlib.h>
#include <string.h>

void tournament_init(Tournament *tournament)
{
    tournament->entrants = g_array_sized_new(false, false, sizeof(Entrant), 1);
    tournament->tables = g_array_sized_new(false, false, sizeof(Table), 1);
    tournament->byes = g_array_new(false, false, sizeof(Bye));
}

void tournament_clear(Tournament *tournament)
{
    g_clear_pointer(&tournament->entrants, g_array_unref);
    g_clear_pointer(&tournament->tables, g_array_unref);
    g_clear_pointer(&tournament->byes, g_array_unref);
}

Variant tournament_table_variant(Variant variant, int seats)
{
    if (seats == 3)
        variant_choose(&variant, "players", "3");
    return variant;
}

void tournament_set_variant(Tournament *tournament, const Variant *variant)
{
    Variant for_three = tournament_table_variant(*variant, 3);
    tournament->seats = variant_rules(variant).seats;
    tournament->fewest_seats = variant_rules(&for_three).seats;
}

/* An Entrant and a Table both begin with their id. */
static int compare_ids(const void *one, const void *other)
{
    return *(const int *)one - *(const int *)other;
}

Entrant *tournament_entrant(const Tournament *tournament, int id)
{
    return bsearch(&id, tournament->entrants->data, tournament->entrants->len, sizeof(Entrant), compare_ids);
}

Table *tournament_table(const Tournament *tournament, int id)
{
    return bsearch(&id, tournament->tables->data, tournament->tables->len, sizeof(Table), compare_ids);
}

int tournament_entrant_index(const Tournament *tournament, int id)
{
    const Entrant *entrant = tournament_entrant(tournament, id);
    return entrant ? (int)(entrant - entrant_at(tournament, 0)) : NONE;
}

Entrant *tournament_entrant_of_player(const Tournament *tournament, const char *player)
{
    for (guint i = 0; i < tournament->entrants->len; i++)
        if (strcmp(entrant_at(tournament, i)->player, player) == 0)
            return entrant_at(tournament, i);
    return NULL;
}

int tournament_present(const Tournament *tournament)
{
    int count = 0;
    for (guint i = 0; i < tournament->entrants->len; i++)
        count += !entrant_at(tournament, i)->withdrawn;
    return count;
}

int tournament_open_tables(const Tournament *tournament)
{
    int count = 0;
    for (guint i = 0; i < tournament->tables->len; i++)
        count += !table_at(tournament, i)->places.count;
    return count;
}

bool tournament_has_seated(const Tournament *tournament, int entrant)
{
    for (guint i = 0; i < tournament->tables->len; i++)
        for (Seat seat = 0; seat < table_at(tournament, i)->seats.count; seat++)
            if (table_at(tournament, i)->seats.of[seat] == entrant)
                return true;
    return false;
}
