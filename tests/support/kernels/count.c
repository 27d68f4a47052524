/* Checks of asm/simd/count. */

#include "check.h"

enum { EVERY_LENGTH = 10 * VECTOR, LONGEST = 200000 };

static size_t count_plainly(const uint8_t *start, size_t size, uint8_t value)
{
    size_t count = 0;

    for (size_t i = 0; i < size; i++)
        count += start[i] == value;
    return count;
}

static void try_span(struct arena arena, size_t size, unsigned placement, uint8_t value)
{
    uint8_t *start = arena_place(arena, size, 0, placement);

    describe("size", size, "placement", placement);
    expect("the count", CALL(ADDRESS(start), ADDRESS(start + size), narrow(value, 8)).rax,
           count_plainly(start, size, value));
}

CHECK(count_bytes)
{
    struct arena small = arena_make(EVERY_LENGTH + VECTOR), large = arena_make(LONGEST + VECTOR);

    for (size_t size = 0; size <= EVERY_LENGTH; size++) {
        uint8_t value = size % 2 ? '\n' : size / 2;

        for (uint8_t *byte = small.start; byte < small.end; byte++)
            *byte = random_below(2) ? value : random_bits();
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            try_span(small, size, placement, value);
        }
    }

    /* A counter in a lane overflows soonest when every byte matches. */
    for (size_t rarity = 1; rarity <= 100; rarity *= 10) {
        random_fill(large.start, large.end - large.start, "\n", rarity);
        for (unsigned round = 0; round <= 100 / thrift; round++)
            try_span(large, LONGEST - random_below(round ? LONGEST : VECTOR),
                     random_below(PLACEMENTS), '\n');
    }
}
