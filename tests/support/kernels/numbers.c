/* Checks of asm/simd/numbers. The twin follows the words of numbers.inc. */

#include "check.h"
#include "layouts.h"

enum { LONGEST = 40 };

struct reading {
    bool taken;
    int decimals;
    __int128 value;
};

static struct reading read_plainly(const uint8_t *text, size_t size, uint8_t mark, int unit,
                                   bool no_group)
{
    struct reading result = {false, 0, 0};
    bool negative = size > 0 && text[0] == '-', marked = false;
    int whole = 0;

    for (size_t i = negative; i < size; i++) {
        if (text[i] == mark && !marked) {
            marked = true;
            continue;
        }
        *(marked ? &result.decimals : &whole) += 1;
        if (text[i] < '0' || text[i] > '9' || result.decimals > unit ||
            negative + whole > NUMBERS_WHOLE_SIZE)
            return result;
        result.value = result.value * 10 + (text[i] - '0');
    }
    for (int i = result.decimals; i < unit; i++)
        result.value *= 10;
    result.value *= negative ? -1 : 1;
    result.taken = whole > 0 && !(no_group && result.decimals == 3);
    return result;
}

/* Writes a number near the limits of what is taken, and often damages it. */
static size_t make_number(uint8_t *text, uint8_t mark, int unit, size_t whole_in)
{
    size_t size = 0;

    /* Some columns hold little else than whole numbers. */
    if (random_below(whole_in) != 0) {
        size = 1 + random_below(NUMBERS_WHOLE_SIZE);
        random_fill(text, size, "0123456789", 1);
        return size;
    }
    if (random_below(3) == 0)
        text[size++] = '-';
    for (size_t left = random_below(NUMBERS_WHOLE_SIZE + 3); left > 0; left--)
        text[size++] = '0' + random_below(10);
    if (random_below(4) != 0) {
        text[size++] = mark;
        for (size_t left = random_below(unit + 3); left > 0; left--)
            text[size++] = '0' + random_below(10);
    }
    if (size > 0 && random_below(4) == 0)
        random_fill(text + random_below(size), 1, "-.,/:e ", 1 + random_below(2));
    return size;
}

static void try_numbers(uint8_t *list, uint8_t *given, struct arena arena, size_t count, int unit)
{
    static uint8_t texts[TEXTS_AT_MOST][NUMBERS_PADDING + LONGEST + NUMBERS_PADDING];
    uint64_t *starts = FIELD(uint64_t, given, text_list_starts);
    uint32_t *sizes = FIELD(uint32_t, given, text_list_sizes);
    uint64_t *values = FIELD(uint64_t, list, number_list_values);
    uint8_t mark = random_below(2) ? '.' : ',';
    bool no_group = random_below(2);
    size_t whole_in = random_below(2) ? 1 : 20;

    for (size_t i = 0; i < count; i++) {
        random_fill(texts[i], sizeof texts[i], "-.,0159", 1);
        starts[i] = ADDRESS(texts[i] + NUMBERS_PADDING);
        sizes[i] = make_number(texts[i] + NUMBERS_PADDING, mark, unit, whole_in);
    }
    /* One text lies against a guard page. */
    uint8_t *edge = arena_place(arena, sizes[0], NUMBERS_PADDING, random_below(2) * VECTOR);
    starts[0] = ADDRESS(memcpy(edge, texts[0] + NUMBERS_PADDING, sizes[0]));

    describe("count", count, "decimals", unit);
    size_t declined = 0;
    struct result result = CALL(ADDRESS(list), count, narrow(mark, 8),
                                narrow(no_group ? NUMBERS_NO_GROUP : UINT32_MAX, 32), ADDRESS(given));

    for (size_t i = 0; i < count; i++) {
        struct reading wanted =
            read_plainly((uint8_t *)(uintptr_t)starts[i], sizes[i], mark, unit, no_group);

        if (!wanted.taken) {
            expect("a declined text", FIELD(uint8_t, list, number_list_declined)[declined++], i);
            continue;
        }
        expect("the decimals", FIELD(uint8_t, list, number_list_decimals)[i], wanted.decimals);
        expect("a value", values[unit == 6 ? i : 2 * i], (uint64_t)wanted.value);
        if (unit != 6)
            expect("its upper half", values[2 * i + 1], (uint64_t)(wanted.value >> 64));
    }
    expect("the declined texts", result.rax, declined);
}

static void try_kernel(int unit)
{
    uint8_t *list = guarded(number_list_size), *given = guarded(text_list_size);
    struct arena arena = arena_make(LONGEST + 2 * NUMBERS_PADDING + VECTOR);

    for (unsigned round = 0; round < 2000 / thrift; round++)
        try_numbers(list, given, arena, round % 8 ? 1 + random_below(40) : TEXTS_AT_MOST, unit);
}

CHECK(numbers_narrow)
{
    try_kernel(6);
}

CHECK(numbers_wide)
{
    try_kernel(18);
}
