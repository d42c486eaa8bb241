#include "db/store/transaction.h"

#include "db/sql/connection.h"
#include "db/store/set_aside.h"
#include "db/store/writing.h"

/* A transaction is held in memory, so it takes no more writes once it has reached either. */
enum { MOST_WRITES = 256, MOST_EVENTS = 4096 };

typedef struct {
    bool met;
    GameNumber game;
    bool logged; /* in an earlier run of this transaction */
} Damage;

/* False if the write has met a damaged page, after which SQLite will not commit. */
static bool run_write(Db *db, Write *write, Damage *damage)
{
    Writing *writing = writing_of(db);
    if (!damage->met) {
        int64_t before = db_rows_changed(db);
        bool failed_already = db->error[0];
        writing->game_in_hand = 0;
        writing->sender = 0;
        write->fault->code = FAULT_NONE;
        bool accepted = write->run(db, write->context, write->fault);
        g_assert(accepted == !write->fault->code);
        g_assert(accepted || db->error[0] || db_rows_changed(db) == before);
        bool spoiled = !failed_already && db->error[0] && db->error_is_damage;
        *damage = (Damage){spoiled || write->fault->code == FAULT_DAMAGED, writing->game_in_hand};
        if (spoiled)
            return sql_settle(db, write->fault);
    }
    if (damage->met) {
        set_aside_add(db, damage->game, damage->logged ? NULL : write->fault);
        damage->logged = true;
    }
    return true;
}

Write *transaction_run(Db *db, Write *first)
{
    Changes *changes = &writing_of(db)->changes;
    Damage damage[MOST_WRITES] = {0};
    for (;;) {
        changes_clear(changes);
        sql_run(db, "BEGIN IMMEDIATE", NULL);
        Write *rest = first;
        bool sound = true;
        for (int i = 0; sound && rest && i < MOST_WRITES && changes->events < MOST_EVENTS; i++) {
            sound = run_write(db, rest, &damage[i]);
            rest = rest->next;
        }
        if (sound)
            return rest;
    }
}
