/* Checks of asm/simd/numbers.asm. The twin follows the words of numbers.inc. */

#include "check.h"
#include "layouts.h"

enum { WORD = 8, MOST_NUMBERS = 5 * NUMBERS_AT_ONCE };

/* Returns whether the text that ends at `end` is taken. */
static bool read_plainly(const uint8_t *end, int size, uint8_t mark, int32_t *digits, int *places)
{
    if (size < 1 || size > WORD)
        return false;
    bool negative = end[-size] == '-';

    *digits = *places = 0;
    for (int left = size - negative; left > 0; left--) {
        uint8_t byte = end[-left];

        if (byte >= '0' && byte <= '9')
            *digits = *digits * 10 + byte - '0';
        else if ((byte == '.' || byte == ',') && *places == 0 && (byte == mark || left != 4))
            *places = left;
        else
            return false;
    }
    *digits *= (negative ? -1 : 1) * (*places ? 10 : 1);
    return end[-1] >= '0' && end[-1] <= '9';
}

/* Makes a word that often ends with a number, and returns a size for it. */
static int16_t make_number(uint8_t *word)
{
    int size = 1 + random_below(WORD);

    random_fill(word, WORD, "-.,0123456789", 2);
    random_fill(word + WORD - size, size, "01234567899", 1);
    if (random_below(3) == 0)
        word[WORD - size] = '-';
    if (random_below(3) != 0)
        random_fill(word + WORD - 1 - random_below(size), 1, ".,", 1);
    if (random_below(4) == 0)
        random_fill(word + random_below(WORD), 1, "-.,/:+ e", 2);
    switch (random_below(16)) {
    case 0:
        return random_bits();
    case 1:
        return size + 256 * (random_below(3) - 1);
    case 2:
        return random_below(WORD + 6) - 3;
    default:
        return size;
    }
}

extern kernel numbers_read_sse2, numbers_read_avx2;

CHECK_TIERS(numbers_read, numbers_read_sse2, numbers_read_avx2, NULL)
{
    struct arena word_arena = arena_make(MOST_NUMBERS * WORD + VECTOR);
    struct arena size_arena = arena_make(MOST_NUMBERS * sizeof(int16_t) + VECTOR);
    uint8_t texts[MOST_NUMBERS][WORD];

    for (unsigned round = 0; round < 10 * MOST_NUMBERS * PLACEMENTS / thrift; round++) {
        size_t count = 1 + random_below(MOST_NUMBERS);
        size_t room = (count + NUMBERS_AT_ONCE - 1) / NUMBERS_AT_ONCE * NUMBERS_AT_ONCE;
        unsigned placement = round % PLACEMENTS;
        uint8_t mark = random_below(2) ? '.' : ',';
        uint8_t *words = arena_place(word_arena, room * WORD, 0, placement & -WORD);
        int16_t *sizes = (int16_t *)arena_place(size_arena, room * 2, 0, placement & -2);

        for (size_t i = 0; i < room; i++)
            sizes[i] = make_number(texts[i]);
        memcpy(words, texts, room * WORD);
        describe("count", count, "placement", placement);
        CALL(ADDRESS(words), ADDRESS(sizes), count, narrow(mark, 8));

        for (size_t i = 0; i < count; i++) {
            uint32_t found_places = *FIELD(uint32_t, words + i * WORD, short_number_places);
            int32_t digits = 0;
            int places = 0;
            bool taken = read_plainly(texts[i] + WORD, sizes[i], mark, &digits, &places);

            describe("number", i, "size", sizes[i]);
            expect("being taken", found_places <= NUMBERS_MOST_PLACES, taken);
            if (!taken)
                continue;
            expect("places", found_places, places);
            expect("digits", *FIELD(int32_t, words + i * WORD, short_number_digits), digits);
        }
    }
}
