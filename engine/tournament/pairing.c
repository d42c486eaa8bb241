/* Pairing one round at a time leads to dead ends, as with 16 people for 5 rounds of four. So this plans the
 * rounds to come as well, and keeps the first. */
#include "engine/tournament/pairing.h"

#include "engine/bots/levels/random.h"
#include "engine/tournament/schedule.h"
#include "engine/tournament/scoring.h"

#include <string.h>

/* A longer plan is too large to anneal in the time allowed. A field that large has few dead ends. */
enum { MAX_PLANNED_SLOTS = 768 };

typedef struct {
    const Tournament *tournament;
    Schedule schedule;
    int entrant_of[MAX_ENTRANTS]; /* the id of each person in the schedule */
    int person_of[MAX_ENTRANTS];  /* by the entrant's index; NONE for one who has withdrawn */
} Pairer;

typedef struct {
    int full, small;
} TableCounts;

/* As few small tables as will seat everybody; or none, if no number of them will. */
static TableCounts count_tables(const Tournament *tournament)
{
    int people = tournament_present(tournament), seats = tournament->seats, fewest = tournament->fewest_seats;
    for (int small = 0; small * fewest <= people; small++)
        if ((people - small * fewest) % seats == 0)
            return (TableCounts){(people - small * fewest) / seats, small};
    return (TableCounts){people / seats};
}

int pairing_table_count(const Tournament *tournament)
{
    TableCounts counts = count_tables(tournament);
    return counts.full + counts.small;
}

int pairing_all_play_all(const Tournament *tournament)
{
    int people = tournament_present(tournament), rounds = MIN(people - 1 + people % 2, MAX_ROUNDS);
    return MIN(rounds, MAX_TABLES / MAX(people / 2, 1));
}

static void lay_out_slots(const Tournament *tournament, Schedule *schedule)
{
    TableCounts counts = count_tables(tournament);
    for (int table = 0, slot = 0; slot < schedule->people; table++) {
        Slot shape = {slot, table < counts.full                  ? tournament->seats
                            : table < counts.full + counts.small ? tournament->fewest_seats
                                                                 : 1};
        while (slot < shape.first + shape.size)
            schedule->slots[slot++] = shape;
    }
}

static int person_with_id(const Pairer *pairer, int id)
{
    return pairer->person_of[tournament_entrant_index(pairer->tournament, id)];
}

static void count_past(Pairer *pairer)
{
    const Tournament *tournament = pairer->tournament;
    Counts *past = &pairer->schedule.past;
    for (guint i = 0; i < tournament->tables->len; i++) {
        const BySeat *seats = &table_at(tournament, i)->seats;
        for (Seat seat = 0; seat < seats->count; seat++) {
            int person = person_with_id(pairer, seats->of[seat]);
            if (person == NONE)
                continue;
            past->roles[ROLE_BEGINS][person] += seat == 0;
            past->roles[ROLE_SMALL_TABLE][person] += seats->count < tournament->seats;
            for (Seat other = 0; other < seats->count; other++) {
                int rival = person_with_id(pairer, seats->of[other]);
                if (rival > person)
                    past->meetings[person][rival]++;
            }
        }
    }
    for (guint i = 0; i < tournament->byes->len; i++) {
        int person = person_with_id(pairer, bye_at(tournament, i)->entrant);
        if (person != NONE)
            past->roles[ROLE_BYE][person]++;
    }
}

/* The rounds that are left, but no further than until everybody could have met once more. */
static int rounds_to_plan(const Pairer *pairer)
{
    const Schedule *schedule = &pairer->schedule;
    int fewest = MAX_ROUNDS, pairs = 0;
    for (int person = 0; person < schedule->people; person++)
        for (int rival = person + 1; rival < schedule->people; rival++) {
            int met = schedule->past.meetings[person][rival];
            pairs = (met < fewest ? 0 : pairs) + (met <= fewest);
            fewest = MIN(fewest, met);
        }
    int a_round = MAX(schedule_meetings_a_round(schedule), 1);
    int rounds = MIN(pairer->tournament->rounds - pairer->tournament->round, (pairs + a_round - 1) / a_round);
    return MIN(rounds, MAX_PLANNED_SLOTS / MAX(schedule->people, 1));
}

static void shuffle(uint8_t *items, int count, uint64_t *random)
{
    for (int i = 0; i < count; i++) {
        int other = random_below(random, i + 1);
        items[i] = items[other];
        items[other] = (uint8_t)i;
    }
}

static bool was_in_first_round(const Tournament *tournament, const Entrant *entrant)
{
    bool found = !tournament->round && !entrant->withdrawn;
    for (guint i = 0; i < tournament->tables->len && table_at(tournament, i)->round == 1; i++)
        found |= table_at(tournament, i)->seats.of[0] == entrant->id ||
                 table_at(tournament, i)->seats.of[1] == entrant->id;
    return found || (tournament->byes->len && bye_at(tournament, 0)->round == 1 &&
                     bye_at(tournament, 0)->entrant == entrant->id);
}

/* The people of the first round, in an order that is the same in every round, with NONE for those who have
 * gone and to make the number even. Returns that number. */
static int fill_circle(const Pairer *pairer, int circle[MAX_ENTRANTS])
{
    const Tournament *tournament = pairer->tournament;
    int founders[MAX_ENTRANTS] = {0}, count = 0;
    for (guint i = 0; i < tournament->entrants->len; i++)
        if (was_in_first_round(tournament, entrant_at(tournament, i)))
            founders[count++] = pairer->person_of[i];
    uint8_t order[MAX_ENTRANTS] = {0};
    shuffle(order, count, &(uint64_t){tournament->seed});
    for (int i = 0; i < count; i++)
        circle[i] = founders[order[i]];
    while (count % 2 || !count)
        circle[count++] = NONE;
    return count;
}

/* The circle method, with Berger's rule for who begins. Annealing seldom finds a whole round robin for two
 * seats. Latecomers, and those whose rival has gone, take the last slots. */
static void plan_by_circle(Pairer *pairer)
{
    Schedule *schedule = &pairer->schedule;
    int circle[MAX_ENTRANTS], turning = fill_circle(pairer, circle) - 1;
    for (int round = 0; round < schedule->rounds; round++) {
        int number = pairer->tournament->round + round, turn = number % turning, slot = 0;
        bool seated[MAX_ENTRANTS] = {0};
        for (int i = 0; i <= turning / 2; i++) {
            int pair[] = {circle[(turn + i) % turning], circle[i ? (turn + turning - i) % turning : turning]};
            int begins = ((i ? i : turn) + number / turning) % 2;
            if (pair[0] == NONE || pair[1] == NONE)
                continue;
            schedule->plan[round][slot++] = (uint8_t)pair[begins];
            schedule->plan[round][slot++] = (uint8_t)pair[!begins];
            seated[pair[0]] = seated[pair[1]] = true;
        }
        for (int person = schedule->people - 1; person >= 0; person--)
            if (!seated[person])
                schedule->plan[round][slot++] = (uint8_t)person;
    }
}

/* Each bye goes to somebody who has had the fewest, the one nearest the end of the round. */
static void give_byes_in_turn(Schedule *schedule)
{
    uint8_t byes[MAX_ENTRANTS];
    memcpy(byes, schedule->past.roles[ROLE_BYE], sizeof byes);
    for (int round = 0; round < schedule->rounds; round++) {
        uint8_t *people = schedule->plan[round];
        for (int slot = schedule->people - 1; slot_has_role(schedule, slot, ROLE_BYE); slot--) {
            int due = slot;
            for (int other = slot; other >= 0; other--)
                due = byes[people[other]] < byes[people[due]] ? other : due;
            uint8_t person = people[due];
            memmove(&people[due], &people[due + 1], (size_t)(slot - due));
            people[slot] = person;
            byes[person]++;
        }
    }
}

static void pair_round_robin(Pairer *pairer)
{
    Schedule *schedule = &pairer->schedule;
    bool by_circle = pairer->tournament->seats == 2;
    if (by_circle)
        plan_by_circle(pairer);
    give_byes_in_turn(schedule);
    if (by_circle && schedule_is_perfect(schedule))
        return;
    schedule_avoid_repeats(schedule, 0);
    schedule_share_roles(schedule);
    schedule_put_best_round_first(schedule);
}

static int compare_points(const void *one, const void *other, void *points)
{
    return ((int *)points)[*(const uint8_t *)other] - ((int *)points)[*(const uint8_t *)one];
}

static void seat_by_standing(Pairer *pairer)
{
    Schedule *schedule = &pairer->schedule;
    Score scores[MAX_ENTRANTS];
    scores_rank(pairer->tournament, scores);
    for (guint i = 0; i < pairer->tournament->entrants->len; i++) {
        int person = person_with_id(pairer, scores[i].entrant);
        if (person != NONE)
            schedule->points[person] = scores[i].points;
    }
    g_autoptr(GByteArray) order =
        g_byte_array_append(g_byte_array_new(), schedule->plan[0], schedule->people);
    g_byte_array_sort_with_data(order, compare_points, schedule->points);
    memcpy(schedule->plan[0], order->data, order->len);
}

/* By standing, unless that would force a second meeting which another plan avoids. */
static void pair_swiss(Pairer *pairer)
{
    Schedule *schedule = &pairer->schedule;
    int rounds = schedule->rounds;
    seat_by_standing(pairer);
    give_byes_in_turn(schedule);
    schedule->rounds = 1;
    schedule_match_standings(schedule);
    schedule->rounds = rounds;
    schedule_avoid_repeats(schedule, 1);
    if (schedule_is_perfect(schedule))
        return;
    uint8_t by_standing[MAX_ENTRANTS];
    memcpy(by_standing, schedule->plan[0], sizeof by_standing);
    schedule_avoid_repeats(schedule, 0);
    if (rounds > 1 && !schedule_is_perfect(schedule)) {
        memcpy(schedule->plan[0], by_standing, sizeof by_standing);
        return;
    }
    schedule_put_best_round_first(schedule);
    schedule_match_standings(schedule);
}

static void read_first_round(const Pairer *pairer, Pairing *out)
{
    const Schedule *schedule = &pairer->schedule;
    *out = (Pairing){0};
    for (int slot = 0; slot < schedule->people; slot++) {
        int id = pairer->entrant_of[schedule->plan[0][slot]];
        if (slot_has_role(schedule, slot, ROLE_BYE)) {
            out->byes[out->bye_count++] = id;
            continue;
        }
        out->table_count += slot == schedule->slots[slot].first;
        BySeat *table = &out->tables[out->table_count - 1];
        table->of[table->count++] = id;
    }
}

void pairing_next(const Tournament *tournament, Pairing *out)
{
    g_assert(tournament->round < tournament->rounds && tournament->rounds <= MAX_ROUNDS);
    g_assert(tournament->entrants->len <= MAX_ENTRANTS && pairing_table_count(tournament));
    g_autofree Pairer *pairer = g_new0(Pairer, 1);
    Schedule *schedule = &pairer->schedule;
    pairer->tournament = tournament;
    for (guint i = 0; i < tournament->entrants->len; i++) {
        const Entrant *entrant = entrant_at(tournament, i);
        pairer->person_of[i] = entrant->withdrawn ? NONE : schedule->people;
        if (!entrant->withdrawn)
            pairer->entrant_of[schedule->people++] = entrant->id;
    }
    schedule->random = random_next(&(uint64_t){tournament->seed + (uint64_t)tournament->round});
    lay_out_slots(tournament, schedule);
    count_past(pairer);
    schedule->rounds = rounds_to_plan(pairer);
    for (int round = 0; round < schedule->rounds; round++)
        shuffle(schedule->plan[round], schedule->people, &schedule->random);
    (tournament->format == FORMAT_SWISS ? pair_swiss : pair_round_robin)(pairer);
    read_first_round(pairer, out);
}
