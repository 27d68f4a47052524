/* Checks of asm/simd/crc32. */

#include "check.h"

#include <zlib.h>

enum { EVERY_LENGTH = 5 * VECTOR, LONGEST = 100000 };

static uint32_t crc_plainly(uint32_t crc, const uint8_t *start, size_t size)
{
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= start[i];
        for (unsigned bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

static void try_span(struct arena arena, size_t size, unsigned placement)
{
    uint8_t *start = arena_place(arena, size, 0, placement);
    uint32_t before = placement % 2 ? random_bits() : 0;
    uint64_t crc;

    describe("size", size, "placement", placement);
    crc = CALL(narrow(before, 32), ADDRESS(start), size).rax;
    expect("the CRC", crc, crc_plainly(before, start, size));
    expect("by zlib, the CRC", crc, crc32(before, start, size));
}

extern kernel crc32_sse2, crc32_avx2;

CHECK_TIERS(crc32, crc32_sse2, crc32_avx2, NULL)
{
    struct arena arena = arena_make(LONGEST + VECTOR);

    for (uint8_t *byte = arena.start; byte < arena.end; byte++)
        *byte = random_bits();
    for (size_t size = 0; size <= EVERY_LENGTH; size++) {
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            try_span(arena, size, placement);
        }
    }
    for (unsigned round = 0; round <= 20 / thrift; round++)
        try_span(arena, random_below(LONGEST), random_below(PLACEMENTS));
}
