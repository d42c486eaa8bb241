-- Like receipts, but with no index: the server finds these rows through memory. See db/store/receipts.h.
CREATE TABLE slotted_receipts (
    key BLOB NOT NULL,
    request BLOB NOT NULL,
    at INTEGER NOT NULL,
    status INTEGER NOT NULL,
    game INTEGER NOT NULL,
    after_seq INTEGER NOT NULL,
    last_seq INTEGER NOT NULL
) STRICT;
