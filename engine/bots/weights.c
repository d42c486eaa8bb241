#include "engine/bots/weights.h"

#include "engine/base/embedded.h"

#include <endian.h>
#include <string.h>

extern const EmbeddedFile BOT_WEIGHTS[];

/* Raise this when the meaning of any row changes. */
enum { WEIGHTS_VERSION = 2 };

/* Little-endian, and a multiple of 16 bytes, which keeps the rows after it aligned. */
typedef struct {
    char magic[8];
    uint16_t version, seats, rows, units;
} Header;

static Header header_for(const Rules *rules)
{
    return (Header){"TABLASW", htole16(WEIGHTS_VERSION), htole16((uint16_t)rules->seats),
                    htole16((uint16_t)network_rows(rules)), htole16(HIDDEN_UNITS)};
}

static size_t size_of_rows(const Rules *rules)
{
    return (size_t)network_rows(rules) * sizeof(WeightRow);
}

void weights_write(const Rules *rules, const WeightRow *network, Buffer *out)
{
    Header header = header_for(rules);
    buffer_add(out, &header, sizeof header);
    buffer_add(out, network, size_of_rows(rules));
}

const WeightRow *weights_read(const Rules *rules, const char *bytes, size_t size)
{
    Header header = header_for(rules);
    bool fits = size == sizeof header + size_of_rows(rules) && memcmp(bytes, &header, sizeof header) == 0;
    return fits ? (const WeightRow *)(bytes + sizeof header) : NULL;
}

const WeightRow *weights_built_in(const Rules *rules)
{
    size_t length = strlen(rules->ruleset_id);
    for (const EmbeddedFile *file = BOT_WEIGHTS; file->name; file++)
        if (strncmp(file->name, rules->ruleset_id, length) == 0 && file->name[length] == '.')
            return weights_read(rules, file->bytes, file->size);
    return NULL;
}
