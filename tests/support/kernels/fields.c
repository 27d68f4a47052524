/* Checks of asm/simd/fields. The twin follows the words of fields.inc. */

#include "check.h"
#include "layouts.h"

struct list {
    size_t count;
    uint16_t offsets[FIELDS_BLOCK];
};

static void index_plainly(const uint8_t *start, size_t size, uint8_t delimiter, unsigned rules,
                          struct list *line_ends, struct list *separators)
{
    bool inside = false, after_text = false, after_quote = false, after_cr = false;
    bool runs = rules & FIELDS_BLANK_RUNS;

    line_ends->count = separators->count = 0;
    for (size_t i = 0; i < size; i++) {
        bool quote = start[i] == '"' && !(rules & FIELDS_NO_QUOTES);
        bool line_end = start[i] == '\r' || start[i] == '\n';
        bool delimits = start[i] == delimiter || (runs && start[i] == '\t');
        bool escapes = start[i] == '\\' && rules & FIELDS_BACKSLASH;

        inside ^= quote;
        bool text = !inside && !quote && !line_end && !delimits;

        if ((quote && after_text) || (text && after_quote) || ((line_end || escapes) && inside))
            return;
        if (line_end && !(after_cr && start[i] == '\n'))
            line_ends->offsets[line_ends->count++] = separators->offsets[separators->count++] = i;
        else if (delimits && !inside && (!runs || after_text || after_quote))
            separators->offsets[separators->count++] = i;
        after_text = text;
        after_quote = quote;
        after_cr = start[i] == '\r';
    }
}

/* Writes at least `size` bytes of plain RFC 4180, in a style of its own choosing. */
static void make_rows(uint8_t *text, size_t size, uint8_t delimiter)
{
    size_t longest = 1 << random_below(8), quoting = 1 << random_below(6);
    size_t columns = 1 + random_below(8);
    bool plain = random_below(3) == 0; /* without quotes and CRs */

    for (uint8_t *end = text + size; text < end;) {
        bool quoted = !plain && random_below(quoting) == 0;

        if (quoted)
            *text++ = '"';
        for (size_t left = random_below(longest); left > 0; left--) {
            uint8_t byte = quoted && random_below(4) == 0 ? (left % 2 ? '"' : delimiter)
                                                          : random_bits();

            if (quoted && byte == '"')
                *text++ = '"';
            else if (byte == '\r' || byte == '\n' || byte == '"' || (byte == delimiter && !quoted))
                continue;
            *text++ = byte;
        }
        if (quoted)
            *text++ = '"';
        if (random_below(columns) != 0) {
            *text++ = delimiter;
            continue;
        }
        *text++ = !plain && random_below(2) ? '\r' : '\n';
        if (text[-1] == '\r' && random_below(4) != 0)
            *text++ = '\n';
    }
}

static void expect_list(const char *what, const uint16_t *offsets, size_t count,
                        const struct list *expected)
{
    for (size_t i = 0; i < count && i < expected->count; i++)
        expect(what, offsets[i], expected->offsets[i]);
    expect("the length of a list", count, expected->count);
}

static void try_block(uint8_t *index, struct arena arena, size_t size, unsigned placement)
{
    static const uint8_t delimiters[] = {',', ' ', ';', '\t', 0, 0xff};
    static uint8_t text[FIELDS_BLOCK + 1000];
    static struct list line_ends, separators;
    size_t readable = size + FIELDS_WINDOW - 1;
    uint8_t *start = arena_place(arena, readable, 0, placement);
    uint8_t delimiter = delimiters[random_below(sizeof delimiters)];

    /* Most blocks are damaged: anywhere, or where one window meets the next. */
    make_rows(text, readable, delimiter);
    size_t place = random_below(readable + 2);
    if (random_below(2) && place >= FIELDS_WINDOW)
        place -= place % FIELDS_WINDOW + random_below(2);
    if (random_below(4) != 0)
        random_fill(text + place, 1, "\"\"\r\nx\t\\", 1);
    if (random_below(50) == 0)
        memset(text, random_below(2) ? '\n' : delimiter, readable);
    memcpy(start, text, readable);

    unsigned rules = random_below(2) ? 0 : random_below(2 * FIELDS_BLANK_RUNS);

    *FIELD(uint32_t, index, field_index_delimiter) = delimiter;
    *FIELD(uint32_t, index, field_index_rules) = rules;
    describe("size", size, "rules", rules);
    struct result result = CALL(ADDRESS(start), ADDRESS(start + size), ADDRESS(index));

    index_plainly(start, size, delimiter, rules, &line_ends, &separators);
    expect_list("a line end", FIELD(uint16_t, index, field_index_line_ends), result.rax,
                &line_ends);
    expect_list("a separator", FIELD(uint16_t, index, field_index_separators), result.rdx,
                &separators);
}

CHECK(fields_index)
{
    uint8_t *index = guarded(field_index_size);
    struct arena arena = arena_make(FIELDS_BLOCK + FIELDS_WINDOW + VECTOR);

    for (size_t size = 0; size <= 4 * VECTOR; size++)
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            try_block(index, arena, size, placement);
        }
    for (unsigned round = 0; round < 1000 / thrift; round++)
        try_block(index, arena, FIELDS_BLOCK - round % 2 * random_below(FIELDS_BLOCK),
                  random_below(PLACEMENTS));
}
