#include "engine/game/dice.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

Digest dice_commitment(const Digest *secret)
{
    Digest commitment = {.present = true};
    crypto_hash_sha256(commitment.bytes, secret->bytes, DIGEST_BYTES);
    return commitment;
}

static void throw_dice(const Game *game, const Digest *secret, int number, int count, uint8_t *pips)
{
    char message[MAX_SEATS * ENTROPY_SIZE + 32], *numbers = message;
    for (Seat seat = 0; seat < game->contest.rules.seats; seat++)
        numbers = stpcpy(stpcpy(numbers, game->seats[seat].entropy), ":");
    int faces = game->contest.rules.faces, thrown = 0;
    for (int block = 0; thrown < count; block++) {
        snprintf(numbers, sizeof message - (size_t)(numbers - message), "%d:%d", number, block);
        uint8_t bytes[crypto_auth_hmacsha256_BYTES];
        crypto_auth_hmacsha256(bytes, (const uint8_t *)message, strlen(message), secret->bytes);
        /* 256 is no multiple of the faces, so the top few byte values are skipped: they would favour low
         * ones. */
        for (size_t i = 0; i < sizeof bytes && thrown < count; i++)
            if (bytes[i] < 256 - 256 % faces)
                pips[thrown++] = (uint8_t)(bytes[i] % faces + 1);
    }
}

Dice dice_roll(const Game *game, const Digest *secret)
{
    Dice dice = {.count = (uint8_t)dice_thrown(&game->contest.rules)};
    throw_dice(game, secret, game->throws, dice.count, dice.pips);
    return dice_with_fixed(&game->contest.rules, dice);
}

Dice dice_with_fixed(const Rules *rules, Dice thrown)
{
    if (rules->fixed_die && thrown.count == dice_thrown(rules))
        thrown.pips[thrown.count++] = rules->fixed_die;
    return thrown;
}

/* Sets of seats have one bit each. */
static unsigned highest_throwers(const uint8_t pips[MAX_SEATS])
{
    unsigned leaders = 0;
    int highest = 1;
    for (Seat seat = 0; seat < MAX_SEATS; seat++) {
        if (pips[seat] > highest) {
            highest = pips[seat];
            leaders = 0;
        }
        leaders |= (unsigned)(pips[seat] == highest) << seat;
    }
    return leaders;
}

Seat dice_throw_toss(const Game *game, const Digest *secret, Toss *out)
{
    *out = (Toss){.seats = (uint8_t)game->contest.rules.seats};
    unsigned throwers = (1U << out->seats) - 1;
    while (__builtin_popcount(throwers) > 1) {
        g_assert(out->rounds < MAX_TOSS_ROUNDS);
        uint8_t thrown[MAX_SEATS] = {0}, *round = out->pips[out->rounds];
        throw_dice(game, secret, out->rounds++, __builtin_popcount(throwers), thrown);
        for (Seat seat = 0, next = 0; seat < out->seats; seat++)
            if (throwers >> seat & 1)
                round[seat] = thrown[next++];
        throwers = highest_throwers(round);
    }
    return __builtin_ctz(throwers);
}

Seat dice_toss_winner(const Rules *rules, const Toss *toss)
{
    unsigned throwers = (1U << rules->seats) - 1;
    for (int round = 0; round < toss->rounds; round++) {
        const uint8_t *pips = toss->pips[round];
        if (toss->seats != rules->seats || __builtin_popcount(throwers) == 1)
            return NONE;
        for (Seat seat = 0; seat < rules->seats; seat++)
            if (pips[seat] > rules->faces || (pips[seat] > 0) != (throwers >> seat & 1))
                return NONE;
        throwers = highest_throwers(pips);
    }
    return __builtin_popcount(throwers) == 1 ? __builtin_ctz(throwers) : NONE;
}

bool dice_could_be_thrown(const Rules *rules, Dice dice)
{
    for (int i = 0; i < dice.count; i++)
        if (dice.pips[i] < 1 || dice.pips[i] > rules->faces)
            return false;
    return dice.count == rules->dice && (!rules->fixed_die || dice.pips[dice.count - 1] == rules->fixed_die);
}
