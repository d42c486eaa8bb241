#include "engine/bots/network/kernels.h"

#include <endian.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE int16_t value_of(Weight weight)
{
    return (int16_t)le16toh((uint16_t)weight);
}

/* Sixteen sums, which fill one AVX2 register or two of SSE or NEON. */
typedef uint16_t __attribute__((vector_size(32), aligned(2), may_alias)) Vector;
enum { LANES = 16, VECTORS_A_BLOCK = BLOCK_UNITS / LANES };

ALWAYS_INLINE void add_block(Vector *block, const Weight *row, uint16_t sign)
{
#pragma GCC unroll 4
    for (int i = 0; i < VECTORS_A_BLOCK; i++) {
        Vector lanes = ((const Vector *)row)[i];
        if (BYTE_ORDER == BIG_ENDIAN)
            lanes = lanes << 8 | lanes >> 8;
        block[i] += lanes * sign;
    }
}

/* A block of sums stays in registers while all the rows go by. */
ALWAYS_INLINE void add_rows(int16_t *sums, const Weight *weights, int units, const uint16_t *plus, int pluses,
                            const uint16_t *minus, int minuses)
{
    for (int first = 0; first < units; first += BLOCK_UNITS) {
        Vector *stored = (Vector *)&sums[first], block[] = {stored[0], stored[1], stored[2], stored[3]};
        for (int i = 0; i < pluses; i++)
            add_block(block, &weights[plus[i] * units + first], 1);
        for (int i = 0; i < minuses; i++)
            add_block(block, &weights[minus[i] * units + first], UINT16_MAX);
#pragma GCC unroll 4
        for (int i = 0; i < VECTORS_A_BLOCK; i++)
            stored[i] = block[i];
    }
}

ALWAYS_INLINE void outputs(const int16_t *sums, const Weight *weights, int units, int count, int32_t *out)
{
    units &= -BLOCK_UNITS; /* changes nothing, but tells the compiler that no odd units are left over */
    for (int row = 0; row < count; row++, weights += units) {
        int32_t sum = 0;
        for (int unit = 0; unit < units; unit++)
            sum += activation_of(sums[unit]) * value_of(weights[unit]);
        out[row] = sum;
    }
}

ALWAYS_INLINE void adjust_block(float *restrict exact, Weight *restrict weights, const float *restrict deltas)
{
    for (int unit = 0; unit < BLOCK_UNITS; unit++) {
        float weight = exact[unit] + deltas[unit];
        weight = weight < FIXED_LIMIT ? weight : FIXED_LIMIT;
        exact[unit] = weight > -FIXED_LIMIT ? weight : -FIXED_LIMIT;
    }
    for (int unit = 0; unit < BLOCK_UNITS; unit++)
        weights[unit] = (int16_t)htole16((uint16_t)(int)exact[unit]);
}

ALWAYS_INLINE void adjust_rows(float *exact, Weight *weights, int units, const uint16_t *rows, int count,
                               const float *deltas)
{
    for (int i = 0; i < count; i++)
        for (int first = 0; first < units; first += BLOCK_UNITS)
            adjust_block(&exact[rows[i] * units + first], &weights[rows[i] * units + first], &deltas[first]);
}

const Kernels PORTABLE_KERNELS = {add_rows, outputs, adjust_rows};

#ifdef __x86_64__
#define FOR_AVX2 static __attribute__((target("avx2")))

FOR_AVX2 void avx2_add_rows(int16_t *sums, const Weight *weights, int units, const uint16_t *plus, int pluses,
                            const uint16_t *minus, int minuses)
{
    add_rows(sums, weights, units, plus, pluses, minus, minuses);
}

FOR_AVX2 void avx2_outputs(const int16_t *sums, const Weight *weights, int units, int count, int32_t *out)
{
    outputs(sums, weights, units, count, out);
}

FOR_AVX2 void avx2_adjust_rows(float *exact, Weight *weights, int units, const uint16_t *rows, int count,
                               const float *deltas)
{
    adjust_rows(exact, weights, units, rows, count, deltas);
}

const Kernels *kernels_fastest(void)
{
    static const Kernels AVX2_KERNELS = {avx2_add_rows, avx2_outputs, avx2_adjust_rows};
    return __builtin_cpu_supports("avx2") ? &AVX2_KERNELS : &PORTABLE_KERNELS;
}
#else
const Kernels *kernels_fastest(void)
{
    return &PORTABLE_KERNELS;
}
#endif
