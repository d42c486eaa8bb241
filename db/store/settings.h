/* What the operator has chosen about writes. All zero suits a command that is not a server. */
#pragma once

typedef struct {
    int outbox_limit; /* how many webhooks may wait, or 0 to queue none */
} StoreSettings;
