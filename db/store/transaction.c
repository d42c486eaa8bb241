#include "db/store/transaction.h"

#include "db/sql/query.h"

Transaction *transaction_of(Db *db)
{
    g_assert(db->transaction);
    return db->transaction;
}

void transaction_mark_changed(Db *db, GameNumber game)
{
    changes_add(&transaction_of(db)->changes, (Update){game, game});
}
