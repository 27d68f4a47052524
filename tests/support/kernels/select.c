/* Checks of asm/simd/select. The twins follow the words of select.inc. */

#include "check.h"
#include "layouts.h"

enum { MOST_FIELDS = 100, SPARE_ROWS = 7 };

struct table {
    size_t fields;
    bool wanted[MOST_FIELDS], crlf, quotes;
    uint8_t delimiter, stop;
};

static size_t offset_of(uint16_t mark)
{
    return ((mark >> 8) - 1) * SELECT_WINDOW + (mark & 0xff);
}

/* Gives the offset of the first byte that breaks the rules, and the marks before it. */
static size_t select_plainly(const uint8_t *start, size_t size, const struct table *table,
                             size_t *marks, size_t *count)
{
    bool inside = false, at_start = true, after_closing = false, after_end = false;
    size_t column = 0;

    for (size_t i = *count = 0; i < size; i++) {
        bool quote = table->quotes && start[i] == '"';
        bool end = start[i] == (table->crlf ? '\r' : '\n');

        inside ^= quote;
        bool separates = !inside && (end || start[i] == table->delimiter);

        if (start[i] == table->stop || (quote && inside && !at_start) ||
            (after_closing && !separates) || end != (separates && column == table->fields - 1) ||
            (table->crlf && after_end != (start[i] == '\n')))
            return i;
        if (separates && table->wanted[column])
            marks[(*count)++] = i;
        column = (column + separates) % table->fields;
        at_start = separates || (table->crlf && after_end);
        after_closing = quote && !inside;
        after_end = end;
    }
    return size;
}

/* Writes at least `size` bytes of rows that keep the rules. */
static void make_rows(uint8_t *text, size_t size, const struct table *table)
{
    size_t longest = 1 << random_below(7), quoting = 1 << random_below(5);
    uint8_t *end = text + size;

    for (size_t column = 1; text < end; column++) {
        bool quoted = table->quotes && random_below(quoting) == 0;

        if (quoted)
            *text++ = '"';
        for (size_t left = random_below(longest); left > 0; left--) {
            uint8_t byte = quoted && random_below(4) == 0 ? table->delimiter : random_bits();

            if (byte == '\r' || byte == '\n' || byte == '"' || byte == table->stop ||
                (byte == table->delimiter && !quoted))
                continue;
            *text++ = byte;
        }
        if (quoted)
            *text++ = '"';
        if (column % table->fields == 0 && table->crlf)
            *text++ = '\r';
        *text++ = column % table->fields ? table->delimiter : '\n';
    }
}

static void describe_table(uint8_t *selection, const struct table *table)
{
    uint8_t end = table->crlf ? '\r' : '\n';

    *FIELD(uint64_t, selection, selection_rules) =
        table->crlf * SELECT_CRLF | table->quotes * SELECT_QUOTES;
    memset(selection + selection_parting, NO_MEMBER, 16);
    memset(selection + selection_ending, NO_MEMBER, 16);
    selection[selection_parting + end] = selection[selection_ending + end] = end;
    selection[selection_parting + table->delimiter % 16] = table->delimiter;
    selection[selection_ending + table->stop % 16] = table->stop;
    for (size_t k = 0; k < table->fields + SELECT_WINDOW; k++)
        FIELD(uint64_t, selection, selection_phases)[k] = ADDRESS(selection) + 8 * (k % table->fields);
    for (size_t k = 0; k < table->fields; k++) {
        uint64_t ends = 0, wanted = 0;

        for (size_t bit = 0; bit < 64; bit++) {
            ends |= (uint64_t)((k + bit + 1) % table->fields == 0) << bit;
            wanted |= (uint64_t)table->wanted[(k + bit) % table->fields] << bit;
        }
        FIELD(uint64_t, selection, selection_ends)[k] = ends;
        FIELD(uint64_t, selection, selection_wanted)[k] = wanted;
    }
}

static void choose_table(struct table *table)
{
    static const uint8_t delimiters[] = {',', ';', '\t', 0, 0x7f};
    size_t rarity = 1 + random_below(6);

    table->fields = 1 + random_below(random_below(4) ? 10 : MOST_FIELDS);
    for (size_t column = 0; column < table->fields; column++)
        table->wanted[column] = column == table->fields - 1 || random_below(rarity) == 0;
    table->crlf = random_below(2);
    table->quotes = random_below(2);
    table->delimiter = delimiters[random_below(sizeof delimiters)];
    table->stop = random_below(2) ? ' ' : '\\';
}

static void try_stretch(uint8_t *selection, const struct table *table, struct arena arena,
                        size_t size, unsigned placement)
{
    static uint8_t text[SELECT_STRETCH + 1000];
    static size_t marks[SELECT_STRETCH];
    size_t readable = size + SELECT_PADDING, count;
    uint8_t *start = arena_place(arena, readable, 0, placement);
    const uint16_t *listed = FIELD(uint16_t, selection, selection_marks);

    /* Most stretches are damaged: anywhere, or where one window meets the next. */
    make_rows(text, readable, table);
    size_t place = random_below(readable + 2);
    if (random_below(2) && place >= SELECT_WINDOW)
        place -= place % SELECT_WINDOW + random_below(2);
    if (random_below(4) != 0)
        random_fill(text + place, 1, "\"\"\r\nx,; \\", 1);
    memcpy(start, text, readable);

    describe("size", size, "fields", table->fields);
    struct result result = CALL(ADDRESS(start), size, ADDRESS(selection));
    size_t stop = select_plainly(start, size, table, marks, &count);

    expect("the stop", result.rdx, stop);
    expect("whether all marks are there", result.rax >= count, true);
    for (size_t i = 0; i < count; i++)
        expect("a mark", offset_of(listed[i]), marks[i]);
    for (size_t i = count; i < result.rax; i++)
        expect("whether a further mark lies beyond", offset_of(listed[i]) >= stop, true);
}

extern kernel select_marks_avx2, select_marks_avx512, select_texts_avx2, select_suspects_avx2;

CHECK_TIERS(select_marks, NULL, select_marks_avx2, select_marks_avx512)
{
    uint8_t *selection = guarded(selection_size);
    struct arena arena = arena_make(SELECT_STRETCH + SELECT_PADDING + VECTOR);
    struct table table;

    for (size_t size = 1; size <= 4 * VECTOR; size++) {
        SKIP_IF_THRIFTY();
        choose_table(&table);
        describe_table(selection, &table);
        for (unsigned placement = 0; placement < PLACEMENTS; placement++)
            try_stretch(selection, &table, arena, size, placement);
    }
    /* The effort adapts over a run of stretches. */
    for (unsigned round = 0; round < 2000 / thrift; round++) {
        if (round % 20 == 0) {
            choose_table(&table);
            describe_table(selection, &table);
        }
        try_stretch(selection, &table, arena,
                    SELECT_STRETCH - round % 2 * random_below(SELECT_STRETCH),
                    random_below(PLACEMENTS));
    }
}

CHECK_TIERS(select_texts, NULL, select_texts_avx2, NULL)
{
    uint8_t *part = guarded(portion_size), *list = guarded(text_list_size);
    struct arena arena = arena_make((TEXTS_AT_MOST + SPARE_ROWS) * 8 * MARK_SIZE + VECTOR);

    for (unsigned round = 0; round < 2000 / thrift; round++) {
        size_t stride = 1 + random_below(8), rows = 1 + random_below(TEXTS_AT_MOST);
        size_t first = random_below(TEXTS_AT_MOST - rows + 1), separator = 1 + random_below(2);
        size_t count = (rows + SPARE_ROWS - 1) * stride + 2, offset = 0;
        uint16_t *marks = (uint16_t *)arena_place(arena, count * MARK_SIZE, 0, 0);
        uint64_t origin = random_bits() >> 17;

        for (size_t i = 0; i < count; i++) {
            offset += separator + random_below(2 * (SELECT_STRETCH / count) - 2) / 2;
            marks[i] = offset / SELECT_WINDOW << 8 | offset % SELECT_WINDOW;
        }
        *FIELD(uint64_t, part, portion_origin) = origin;
        *FIELD(uint64_t, part, portion_stride) = stride * MARK_SIZE;
        *FIELD(uint64_t, part, portion_rows) = rows;
        *FIELD(uint64_t, part, portion_first) = first;
        describe("rows", rows, "stride", stride);
        CALL(ADDRESS(part), ADDRESS(marks), ADDRESS(list), separator);
        for (size_t row = 0; row < rows; row++) {
            size_t start = offset_of(marks[row * stride]) + separator;

            expect("a start", FIELD(uint64_t, list, text_list_starts)[first + row],
                   origin + SELECT_WINDOW + start);
            expect("a size", FIELD(uint32_t, list, text_list_sizes)[first + row],
                   offset_of(marks[row * stride + 1]) - start);
        }
    }
}

CHECK_TIERS(select_suspects, NULL, select_suspects_avx2, NULL)
{
    uint8_t *patterns = guarded(heads_size), *bits = guarded(TEXTS_AT_MOST / 8);
    uint32_t *bytes = FIELD(uint32_t, patterns, heads_bytes);
    uint32_t *masks = FIELD(uint32_t, patterns, heads_masks);
    struct arena texts = arena_make(TEXTS_AT_MOST * 4);
    struct arena lists = arena_make((TEXTS_AT_MOST + SPARE_ROWS) * 8);

    for (unsigned round = 0; round < 2000 / thrift; round++) {
        size_t rows = 1 + random_below(round % 2 ? 10 : TEXTS_AT_MOST);
        size_t count = 1 + random_below(HEAD_PATTERNS);
        uint32_t *heads = (uint32_t *)arena_place(texts, rows * 4, 0, 0);
        uint64_t *starts = (uint64_t *)arena_place(lists, (rows + SPARE_ROWS) * 8, 0, 0);
        bool any = false;

        *FIELD(uint32_t, patterns, heads_delimiter) = ';';
        *FIELD(uint32_t, patterns, heads_count) = count;
        for (size_t i = 0; i < HEAD_PATTERNS; i++) {
            masks[i] = i < count ? UINT32_MAX >> 8 * random_below(4) : masks[0];
            bytes[i] = i < count ? random_bits() & masks[i] : bytes[0];
        }
        for (size_t row = 0; row < rows; row++) {
            heads[row] = random_below(8) ? random_bits() : bytes[random_below(count)];
            if (random_below(8) == 0)
                random_fill((uint8_t *)(heads + row), 2, " !\"#;", 1);
            starts[row] = ADDRESS(heads + row);
        }
        describe("rows", rows, "patterns", count);
        struct result result = CALL(ADDRESS(starts), rows, ADDRESS(patterns), ADDRESS(bits));

        for (size_t row = 0; row < rows; row++) {
            uint8_t first = heads[row], second = heads[row] >> 8;
            bool suspect = first < '"' || first == ';' || (first == '"' && second <= '"');

            for (size_t i = 0; i < count; i++)
                suspect |= (heads[row] & masks[i]) == bytes[i];
            expect("a row's bit", bits[row / 8] >> row % 8 & 1, suspect);
            any |= suspect;
        }
        expect("whether there is any", (uint32_t)result.rax != 0, any);
    }
}
