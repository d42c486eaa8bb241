/* The network's arithmetic. Each loop is written once, in plain C that the compiler turns into vector
 * instructions, and is compiled twice: for any processor, and on x86 for those with AVX2. Both give the
 * same results to the last bit, since sums are of whole numbers and no two operations on reals are fused. */
#pragma once

#include <stdint.h>

enum {
    BLOCK_UNITS = 64, /* a row is a whole number of blocks */
    MAX_UNITS = 256,
    FIXED_ONE = 1024,   /* weights and activations are whole numbers of 1/1024ths */
    FIXED_LIMIT = 2895, /* of both, so that the sum of MAX_UNITS of their products fits 32 bits */
};

/* Little-endian, in memory as in a file, so that embedded bytes are used where they lie. */
typedef int16_t __attribute__((may_alias)) Weight;

/* In each, `weights` is the whole network, and `units` the length of its rows. */
typedef struct {
    /* Adds the rows listed in `plus` to `sums`, and takes away those in `minus`. */
    void (*add_rows)(int16_t *sums, const Weight *weights, int units, const uint16_t *plus, int pluses,
                     const uint16_t *minus, int minuses);
    /* Multiplies the activations of `sums` by each of the first `count` rows. */
    void (*outputs)(const int16_t *sums, const Weight *weights, int units, int count, int32_t *out);
    /* Adds `deltas` to each listed row of `exact`, within the limit, and rounds the result into `weights`. */
    void (*adjust_rows)(float *exact, Weight *weights, int units, const uint16_t *rows, int count,
                        const float *deltas);
} Kernels;

extern const Kernels PORTABLE_KERNELS;

/* The fastest that this processor can run. */
const Kernels *kernels_fastest(void);

static inline int16_t activation_of(int16_t sum)
{
    int16_t positive = (int16_t)(sum > 0 ? sum : 0);
    return (int16_t)(positive < FIXED_LIMIT ? positive : FIXED_LIMIT);
}
