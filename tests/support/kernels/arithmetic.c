/* The check of asm/simd/arithmetic. */

#include "check.h"
#include "layouts.h"

enum operation { ADD, SUBTRACT, MULTIPLY };

/* A multiple of `unit` with about so many bits, and often the least or the greatest of those. */
static int64_t make_value(unsigned bits, int64_t unit)
{
    uint64_t pattern = random_below(4) ? random_bits() : (1ull << 63) - random_below(2);

    return ((int64_t)pattern >> (63 - bits)) / unit * unit;
}

static unsigned highest_bit(uint64_t reach)
{
    return 63 - __builtin_clzll(reach | 1);
}

static void check(enum operation operation)
{
    static const int64_t powers[] = {1, 10, 100, 1000, 10000, 100000, 1000000};
    struct arena arenas[3];

    for (unsigned i = 0; i < 3; i++)
        arenas[i] = arena_make(8 * (TEXTS_AT_MOST + ARITHMETIC_SPARE) + VECTOR);
    for (unsigned round = 0; round < 3000 / thrift; round++) {
        size_t count = 1 + random_below(TEXTS_AT_MOST);
        unsigned left_bits = random_below(64), right_bits = random_below(64);
        int64_t *arrays[3];
        uint64_t left_reach = 0, right_reach = 0;

        if (operation == MULTIPLY && left_bits >= PRODUCT_REACH - 63 && round % 2)
            right_bits = PRODUCT_REACH - left_bits;
        for (unsigned i = 0; i < 3; i++) {
            arrays[i] = (int64_t *)arena_place(arenas[i], 8 * (count + ARITHMETIC_SPARE), 0,
                                               random_below(2) * VECTOR);
            for (size_t j = 0; j < count + ARITHMETIC_SPARE; j++)
                arrays[i][j] = random_bits();
        }
        int64_t *results = arrays[0], *lefts = arrays[1], *rights = arrays[2];
        for (size_t i = 0; i < count; i++) {
            unsigned decimals = random_below(7);

            lefts[i] = make_value(left_bits, powers[6 - decimals]);
            rights[i] = make_value(right_bits, powers[decimals]);
            left_reach |= lefts[i] ^ (uint64_t)lefts[i] << 1;
            right_reach |= rights[i] ^ (uint64_t)rights[i] << 1;
        }
        describe("left bits", left_bits, "right bits", right_bits);
        struct result reach = CALL(ADDRESS(results), count, ADDRESS(lefts), ADDRESS(rights));
        expect("the left reach", reach.rax, left_reach);
        expect("the right reach", reach.rdx, right_reach);

        left_bits = highest_bit(left_reach);
        right_bits = highest_bit(right_reach);
        if (operation == MULTIPLY ? left_bits + right_bits > PRODUCT_REACH
                                  : left_bits > SUM_REACH || right_bits > SUM_REACH)
            continue;
        for (size_t i = 0; i < count; i++) {
            __int128 left = lefts[i], right = rights[i];
            __int128 exact = operation == ADD        ? left + right
                             : operation == SUBTRACT ? left - right
                                                     : left * right / powers[6];

            expect("whether a result is exact", results[i] == exact, true);
        }
    }
}

CHECK(arithmetic_add)
{
    check(ADD);
}

CHECK(arithmetic_subtract)
{
    check(SUBTRACT);
}

CHECK(arithmetic_multiply)
{
    check(MULTIPLY);
}
