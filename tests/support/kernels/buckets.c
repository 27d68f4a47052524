/* Checks of asm/simd/buckets.asm. The twin follows the words of buckets.inc. */

#include "check.h"
#include "layouts.h"

enum { MOST_KEYS = 256, MOST_SLOTS = 1 << 17, TAGS = 5 };

extern kernel buckets_search_avx2;

CHECK_TIERS(buckets_search, NULL, buckets_search_avx2, NULL)
{
    uint64_t *all_slots = guarded(MOST_SLOTS * SLOT_SIZE);
    struct arena inputs = arena_make((MOST_KEYS + BUCKETS_SPARE) * 8);
    struct arena outputs = arena_make((MOST_KEYS + BUCKETS_SPARE) * 8);

    /* With few tags, a bucket has a key's once, twice or never. Tag 0 is an empty slot's too. */
    for (size_t i = 0; i < MOST_SLOTS; i++)
        all_slots[i] = random_below(4) ? random_bits() << TAG_BITS | random_below(TAGS) * 0x101 : 0;

    for (unsigned round = 0; round < 2000 / thrift; round++) {
        size_t count = 1 + random_below(round % 8 ? 20 : MOST_KEYS), room = count + BUCKETS_SPARE;
        size_t bits = 2 + random_below(16), shift = random_below(2) * (64 - bits);
        uint64_t firsts = (1 << bits) - BUCKET_SLOTS, *slots = all_slots + MOST_SLOTS - (1 << bits);
        uint64_t *hashes = (uint64_t *)arena_place(inputs, room * 8, 0, 0);
        uint64_t *found = (uint64_t *)arena_place(outputs, room * 8, 0, 0);

        for (size_t i = 0; i < room; i++)
            hashes[i] = (random_bits() & ~(0xffffull << TAG_SHIFT)) |
                        random_below(TAGS) * 0x101 << TAG_SHIFT;
        describe("count", count, "bits", bits);
        CALL(ADDRESS(slots), ADDRESS(hashes), ADDRESS(found), count, shift, firsts);
        for (size_t i = 0; i < count; i++) {
            const uint64_t *bucket = slots + (hashes[i] >> shift & firsts);
            size_t at = 0;

            while (at < BUCKET_SLOTS && (uint16_t)bucket[at] != (uint16_t)(hashes[i] >> TAG_SHIFT))
                at++;
            expect("an address", found[i], at < BUCKET_SLOTS ? bucket[at] >> TAG_BITS : 0);
        }
    }
}
