/* The check of asm/simd/ranges.asm. */

#include "check.h"
#include "layouts.h"

/* Near zero or near either end, so that ties and wrapped differences both occur. */
static int64_t make_value(void)
{
    static const uint64_t centres[] = {0, 1ull << 63, 1ull << 32, -(1ull << 31)};

    return centres[random_below(4)] + random_below(7) - 3;
}

extern kernel ranges_outside_sse2, ranges_outside_avx2;

CHECK_TIERS(ranges_outside, ranges_outside_sse2, ranges_outside_avx2, NULL)
{
    struct arena given = arena_make(8 * TEXTS_AT_MOST + VECTOR);
    struct arena flags = arena_make(TEXTS_AT_MOST + VECTOR);

    for (unsigned round = 0; round < 4000 / thrift; round++) {
        size_t count = 1 + random_below(TEXTS_AT_MOST);
        size_t room = (count + RANGES_STEP - 1) / RANGES_STEP * RANGES_STEP;
        int64_t *values = (int64_t *)arena_place(given, 8 * room, 0, random_below(2) * VECTOR);
        uint8_t *outside = arena_place(flags, room, 0, random_below(PLACEMENTS));
        int64_t least = make_value(), greatest = make_value();

        for (size_t i = 0; i < room; i++)
            values[i] = make_value();
        describe("least", least, "greatest", greatest);
        CALL(ADDRESS(values), count, ADDRESS(outside), least, greatest);
        for (size_t i = 0; i < count; i++)
            expect("a flag", outside[i], values[i] < least || values[i] > greatest ? 0xff : 0);
    }
}
