/* The checks of asm/simd/seek. */

#include "check.h"
#include "layouts.h"

enum { LONGEST = 5 * VECTOR, LONGEST_LITERAL = 16 };

/* A set or a needle, and the bytes that it reaches beyond a place. */
struct sought {
    uint8_t *bytes;
    size_t reach;
    bool is_needle;
};

static uint32_t *probes(struct sought sought, size_t member)
{
    return FIELD(uint32_t, sought.bytes, member);
}

static bool matches(struct sought sought, const uint8_t *place)
{
    if (!sought.is_needle)
        return sought.bytes[*place / 8] >> *place % 8 & 1;
    for (int i = 0; i < NEEDLE_PROBES; i++) {
        uint8_t folded = place[probes(sought, needle_offsets)[i]] | probes(sought, needle_folds)[i];

        if (folded != (uint8_t)probes(sought, needle_values)[i])
            return false;
    }
    return true;
}

static struct sought make_sought(struct arena arena, bool is_needle)
{
    size_t size = is_needle ? needle_size : BYTE_SET_SIZE;
    struct sought sought = {arena_place(arena, size, 0, random_below(PLACEMENTS)), 0, is_needle};

    memset(sought.bytes, 0, size);
    if (!is_needle) {
        for (size_t left = random_below(2) ? 1 : random_below(300); left; left--)
            sought.bytes[random_below(size)] |= 1 << random_below(8);
        return sought;
    }
    sought.reach = random_below(LONGEST_LITERAL);
    *probes(sought, needle_length) = sought.reach + 1;
    for (int i = 0; i < NEEDLE_PROBES; i++) {
        uint32_t fold = random_below(2) * 0x20;

        probes(sought, needle_offsets)[i] = random_below(sought.reach + 1);
        probes(sought, needle_folds)[i] = fold * 0x01010101;
        probes(sought, needle_values)[i] = ((uint8_t) "aaA\xe1"[random_below(4)] | fold) * 0x01010101u;
    }
    return sought;
}

static void fill(struct sought sought, uint8_t *start, size_t size)
{
    random_fill(start, size, sought.is_needle ? "aaA\xe1" : "\x01\x7f\x80\xff", 1 + random_below(4));
}

static void check_search(bool is_needle, bool is_last)
{
    struct arena texts = arena_make(LONGEST + 4 * VECTOR), wanted = arena_make(2 * VECTOR);

    for (unsigned round = 0; round < 40000 / thrift; round++) {
        struct sought sought = make_sought(wanted, is_needle);
        size_t size = random_below(LONGEST), margin = size ? SEEK_PADDING : 0;
        uint8_t *start = arena_place(texts, size + sought.reach, margin, random_below(PLACEMENTS));
        uint8_t *end = start + size, *found = is_last ? NULL : end;

        fill(sought, start - margin, size + sought.reach + 2 * margin);
        for (size_t i = 0; i < size; i++) {
            uint8_t *place = is_last ? start + i : end - 1 - i;

            if (matches(sought, place))
                found = place;
        }
        describe("size", size, "reach", sought.reach);
        struct result result = CALL(ADDRESS(start), ADDRESS(end), ADDRESS(sought.bytes));
        expect("the place", result.rax, ADDRESS(found));
        expect("rdx", result.rdx, ADDRESS(sought.bytes));
    }
}

CHECK(seek_set_first)
{
    check_search(false, false);
}

CHECK(seek_set_last)
{
    check_search(false, true);
}

CHECK(seek_needle_first)
{
    check_search(true, false);
}

CHECK(seek_needle_last)
{
    check_search(true, true);
}

CHECK(seek_needle_each)
{
    struct arena texts = arena_make(LONGEST + 4 * VECTOR), wanted = arena_make(2 * VECTOR);
    struct arena results = arena_make(4 * TEXTS_AT_MOST + VECTOR);
    uint8_t *list = guarded(text_list_size);

    for (unsigned round = 0; round < 2000 / thrift; round++) {
        struct sought sought = make_sought(wanted, true);
        size_t count = 1 + random_below(random_below(2) ? 8 : TEXTS_AT_MOST);
        uint8_t *room = arena_place(texts, LONGEST, SEEK_PADDING, random_below(PLACEMENTS));
        uint32_t *places = (uint32_t *)arena_place(results, 4 * count, 0, 0), expected[TEXTS_AT_MOST];

        fill(sought, room, LONGEST + SEEK_PADDING);
        for (size_t i = 0; i < count; i++) {
            size_t size = random_below(LONGEST);
            uint8_t *start = room + (random_below(2) ? LONGEST - size : random_below(LONGEST - size));

            FIELD(uint8_t *, list, text_list_starts)[i] = start;
            FIELD(uint32_t, list, text_list_sizes)[i] = size;
            places[i] = expected[i] = random_below(4) ? UINT32_MAX : random_below(LONGEST);
            for (size_t at = 0; at + sought.reach < size && at < expected[i]; at++)
                if (matches(sought, start + at))
                    expected[i] = at;
        }
        describe("texts", count, "reach", sought.reach);
        CALL(ADDRESS(list), count, ADDRESS(sought.bytes), ADDRESS(places));
        for (size_t i = 0; i < count; i++)
            expect("a place", places[i], expected[i]);
    }
}
