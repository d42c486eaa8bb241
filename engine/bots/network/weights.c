#include "engine/bots/network/weights.h"

#include "base/embedded.h"

#include <endian.h>
#include <string.h>

extern const EmbeddedFile BOT_WEIGHTS[];

/* Raise this when the meaning of any row changes. */
enum { WEIGHTS_VERSION = 3 };

/* Little-endian. Its 16 bytes keep the rows after it aligned. */
typedef struct {
    char magic[8];
    uint16_t version, seats, rows, units;
} Header;

static Header header_for(const Rules *rules, int units)
{
    return (Header){"TABLASW", htole16(WEIGHTS_VERSION), htole16((uint16_t)rules->seats),
                    htole16((uint16_t)inputs_rows(rules)), htole16((uint16_t)units)};
}

static size_t size_of_rows(const Rules *rules, int units)
{
    return (size_t)inputs_rows(rules) * (size_t)units * sizeof(Weight);
}

void weights_write(const Rules *rules, const Network *network, GString *out)
{
    Header header = header_for(rules, network->units);
    g_string_append_len(out, (const char *)&header, sizeof header);
    g_string_append_len(out, (const char *)network->weights, (gssize)size_of_rows(rules, network->units));
}

bool weights_read(const Rules *rules, const char *bytes, size_t size, Network *out)
{
    for (int units = BLOCK_UNITS; units <= MAX_UNITS; units += BLOCK_UNITS) {
        Header header = header_for(rules, units);
        if (size == sizeof header + size_of_rows(rules, units) &&
            memcmp(bytes, &header, sizeof header) == 0) {
            *out = (Network){(const Weight *)(bytes + sizeof header), units, kernels_fastest()};
            return true;
        }
    }
    return false;
}

bool weights_built_in(const Rules *rules, Network *out)
{
    size_t length = strlen(rules->ruleset_id);
    for (const EmbeddedFile *file = BOT_WEIGHTS; file->name; file++)
        if (strncmp(file->name, rules->ruleset_id, length) == 0 && file->name[length] == '.' &&
            weights_read(rules, file->bytes, file->size, out))
            return true;
    return false;
}
