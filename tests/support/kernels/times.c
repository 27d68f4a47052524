/* The check of asm/simd/times. The twin follows the words of times.inc, with libc's calendar. */

#define _DEFAULT_SOURCE

#include <time.h>

#include "check.h"
#include "layouts.h"

/* The letters a to t stand for the 20 digits of the pairs. */
static const char *const forms[] = {
    "abcd-ef-gh",
    "abcd-ef",
    "f/h/abcd",
    "gh.ef.abcd ij:kl",
    "j:kl",
    "ij:kl:mn.op",
    "ij:kl:mn,opq",
    "JAN gh ij:kl:mn",
    "abcd-ef-ghTij:kl:mn",
    "abcd-ef-ghTij:kl:mn.o",
    "abcd-ef-gh ij:kl:mn.opqrsZ",
    "abcd-ef-ghTij:kl:mn.opqrst+01:00",
};
static const unsigned greatest[SHAPE_PAIRS] = {99, 99, 12, 31, 23, 59, 59, 99, 99, 99};

static void make_shape(uint8_t *shape, const char *form)
{
    uint8_t *places = FIELD(uint8_t, shape, time_shape_places);
    size_t size = strlen(form);

    memset(places, NO_PLACE, SHAPE_SIZE);
    for (size_t i = 0; i < SHAPE_SIZE; i++) {
        bool is_digit = i < size && form[i] >= 'a';

        FIELD(uint8_t, shape, time_shape_lowest)[i] = is_digit ? '0' : i < size ? form[i] : 'x';
        FIELD(uint8_t, shape, time_shape_spans)[i] = is_digit ? 9 : i < size ? 0 : 0xff;
        if (is_digit)
            places[form[i] - 'a'] = i;
    }
    for (size_t pair = 0; pair < GIVEN_PAIRS; pair++)
        FIELD(uint16_t, shape, time_shape_given)[pair] =
            (places[2 * pair] & places[2 * pair + 1]) == NO_PLACE ? random_below(greatest[pair]) + 1 : 0;
    *FIELD(uint64_t, shape, time_shape_length) = size;
    *FIELD(int64_t, shape, time_shape_shift) = (int64_t)random_bits() >> 26;
}

/* Writes a time with fields near their limits, and often damages it. */
static size_t make_text(uint8_t *text, const char *form)
{
    unsigned pairs[SHAPE_PAIRS];
    size_t size = strlen(form);

    for (size_t pair = 0; pair < SHAPE_PAIRS; pair++)
        pairs[pair] = random_below(8) ? random_below(greatest[pair] + 1)
                                      : (greatest[pair] + 1 - random_below(4)) % 100;
    for (size_t i = 0; i < size; i++) {
        int digit = form[i] - 'a';

        text[i] = digit < 0 ? (unsigned)form[i] : '0' + pairs[digit / 2] / (digit % 2 ? 1 : 10) % 10;
    }
    if (random_below(8) == 0)
        random_fill(text + random_below(size), 1, "-/:0 ", 1 + random_below(2));
    return random_below(16) ? size : size + random_below(3) - 1;
}

static bool read_plainly(uint8_t *shape, const uint8_t *text, size_t size, int64_t *value)
{
    const uint8_t *places = FIELD(uint8_t, shape, time_shape_places);
    int pairs[SHAPE_PAIRS] = {0};

    if (size != *FIELD(uint64_t, shape, time_shape_length))
        return false;
    for (size_t i = 0; i < size; i++)
        if ((uint8_t)(text[i] - FIELD(uint8_t, shape, time_shape_lowest)[i]) >
            FIELD(uint8_t, shape, time_shape_spans)[i])
            return false;
    for (size_t i = 0; i < 2 * SHAPE_PAIRS; i++)
        pairs[i / 2] = pairs[i / 2] * 10 + (places[i] == NO_PLACE ? 0 : text[places[i]] - '0');
    for (size_t pair = 0; pair < GIVEN_PAIRS; pair++)
        pairs[pair] += FIELD(uint16_t, shape, time_shape_given)[pair];

    struct tm written = {.tm_year = pairs[0] * 100 + pairs[1] - 1900, .tm_mon = pairs[2] - 1,
                         .tm_mday = pairs[3], .tm_hour = pairs[4], .tm_min = pairs[5],
                         .tm_sec = pairs[6]};
    struct tm real = written;

    *value = timegm(&real) * 1000000 + pairs[7] * 10000 + pairs[8] * 100 + pairs[9] +
             *FIELD(int64_t, shape, time_shape_shift);
    return written.tm_year > -1900 && real.tm_mon == written.tm_mon &&
           real.tm_mday == written.tm_mday && real.tm_hour == written.tm_hour &&
           real.tm_min == written.tm_min && !(pairs[2] == 2 && pairs[3] == 29);
}

extern kernel times_read_sse2, times_read_avx2;

CHECK_TIERS(times_read, times_read_sse2, times_read_avx2, NULL)
{
    static uint8_t texts[TEXTS_AT_MOST][SHAPE_SIZE];
    uint8_t *list = guarded(number_list_size), *given = guarded(text_list_size);
    uint8_t *shape = guarded(time_shape_size);
    uint64_t *starts = FIELD(uint64_t, given, text_list_starts);
    uint32_t *sizes = FIELD(uint32_t, given, text_list_sizes);
    struct arena arena = arena_make(sizeof texts[0] + VECTOR);

    for (unsigned round = 0; round < 4000 / thrift; round++) {
        size_t count = round % 8 ? 1 + random_below(40) : TEXTS_AT_MOST, declined = 0;
        size_t form = random_below(sizeof forms / sizeof *forms);

        make_shape(shape, forms[form]);
        for (size_t i = 0; i < count; i++) {
            random_fill(texts[i], sizeof texts[i], "-:,0159", 1);
            starts[i] = ADDRESS(texts[i]);
            sizes[i] = make_text(texts[i], forms[form]);
        }
        /* One text lies against a guard page. */
        uint8_t *edge = arena_place(arena, SHAPE_SIZE, 0, random_below(2) * VECTOR);
        starts[0] = ADDRESS(memcpy(edge, texts[0], SHAPE_SIZE));

        describe("count", count, "form", form);
        struct result result = CALL(ADDRESS(list), count, ADDRESS(shape), ADDRESS(given));

        for (size_t i = 0; i < count; i++) {
            int64_t value;

            if (read_plainly(shape, (uint8_t *)(uintptr_t)starts[i], sizes[i], &value))
                expect("a value", FIELD(uint64_t, list, number_list_values)[i], value);
            else
                expect("a declined text", FIELD(uint8_t, list, number_list_declined)[declined++], i);
        }
        expect("the declined texts", result.rax, declined);
    }
}
