/*
 * Writes random DEFLATE streams. They use all that RFC 1951 allows, of which a compressor
 * uses little: codes of every shape, long codes for common symbols, a code with one distance
 * or none, the longest distance, repeats that run from one code's lengths into the other's.
 */

#include "deflate.h"

#include "check.h"

enum { STORED, FIXED, DYNAMIC, KINDS };
enum { END = 256, TOKENS = 286, DISTANCES = 30, SMALL = 19, SYMBOLS = 288, MOST_BLOCKS = 8 };

struct code {
    uint8_t lengths[SYMBOLS];
    uint16_t bits[SYMBOLS], used[SYMBOLS]; /* the used symbols, shortest code first */
    size_t count;
};

static uint8_t *target;
static size_t written, inflated; /* bits, and bytes */

static void put(unsigned value, unsigned bits)
{
    for (; bits; bits--, value >>= 1, written++) {
        if (written % 8 == 0)
            target[written / 8] = 0;
        target[written / 8] |= (value & 1) << written % 8;
    }
}

static void put_symbol(const struct code *code, unsigned symbol)
{
    for (unsigned bit = code->lengths[symbol]; bit--;)
        put(code->bits[symbol] >> bit, 1);
}

static void assign_bits(struct code *code, unsigned symbols)
{
    code->count = 0;
    for (unsigned length = 1, next = 0; length <= 15; length++, next *= 2) {
        for (unsigned symbol = 0; symbol < SYMBOLS; symbol++) {
            if (code->lengths[symbol] != length)
                continue;
            code->bits[symbol] = next++;
            if (symbol < symbols)
                code->used[code->count++] = symbol;
        }
    }
}

/*
 * Gives a code to each symbol whose length is not 0, and to `more` random ones. Each but
 * the first takes half of an earlier one's patterns, so that none is left over.
 */
static void make_code(struct code *code, unsigned symbols, size_t more, unsigned longest)
{
    uint8_t *given[SYMBOLS];
    size_t count = 0, lopsided = random_below(4);

    while (more--)
        code->lengths[random_below(symbols)] = 1;
    for (unsigned symbol = 0; symbol < symbols; symbol++) {
        if (!code->lengths[symbol])
            continue;
        size_t place = random_below(count + 1);

        given[count++] = &code->lengths[symbol];
        given[count - 1] = given[place];
        given[place] = &code->lengths[symbol];
    }
    for (size_t i = 1; i < count; i++) {
        size_t parent = random_below(4) < lopsided ? i - 1 : random_below(i);

        while (i > 1 && *given[parent] == longest)
            parent = random_below(i);
        *given[i] = i == 1 ? 1 : ++*given[parent];
    }
    assign_bits(code, symbols);
}

static void make_fixed_codes(struct code *tokens, struct code *distances)
{
    for (unsigned symbol = 0; symbol < SYMBOLS; symbol++)
        tokens->lengths[symbol] = symbol < 144 ? 8 : symbol < 256 ? 9 : symbol < 280 ? 7 : 8;
    memset(distances->lengths, 5, 32);
    assign_bits(tokens, TOKENS);
    assign_bits(distances, DISTANCES);
}

/* How many lengths a header lists: all that are not 0, and perhaps more. */
static size_t listed(const uint8_t *lengths, size_t least, size_t most)
{
    while (most > least && !lengths[most - 1] && random_below(16))
        most--;
    return most;
}

static void put_codes(const struct code *tokens, const struct code *distances)
{
    static const uint8_t order[SMALL] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                         11, 4,  12, 3, 13, 2, 14, 1, 15};
    struct item {
        uint8_t symbol, extra, extra_bits;
    } items[TOKENS + DISTANCES];
    struct code small = {0};
    uint8_t list[TOKENS + DISTANCES], ordered[SMALL];
    size_t first = listed(tokens->lengths, END + 1, TOKENS);
    size_t second = listed(distances->lengths, 1, DISTANCES), count = 0, third;

    memcpy(list, tokens->lengths, first);
    memcpy(list + first, distances->lengths, second);
    for (size_t at = 0, run; at < first + second; at += run) {
        struct item item = {list[at], 0, 0};

        for (run = 1; at + run < first + second && list[at + run] == list[at] && run < 138;)
            run++;
        run -= random_below(2) * random_below(run);
        if (run >= 11 && !list[at])
            item = (struct item){18, run - 11, 7};
        else if (run >= 3 && run <= 6 && at && list[at - 1] == list[at])
            item = (struct item){16, run - 3, 2};
        else if (run >= 3 && !list[at])
            item = (struct item){17, run - 3, 3};
        else
            run = 1;
        items[count++] = item;
        small.lengths[item.symbol] = 1;
    }
    small.lengths[random_below(9)] = small.lengths[9 + random_below(10)] = 1; /* at least two */
    make_code(&small, SMALL, 0, 7);
    for (size_t i = 0; i < SMALL; i++)
        ordered[i] = small.lengths[order[i]];
    third = listed(ordered, 4, SMALL);

    put(first - END - 1, 5);
    put(second - 1, 5);
    put(third - 4, 4);
    for (size_t i = 0; i < third; i++)
        put(ordered[i], 3);
    for (size_t i = 0; i < count; i++) {
        put_symbol(&small, items[i].symbol);
        put(items[i].extra, items[i].extra_bits);
    }
}

/* A used symbol. With a higher bias, its code is more likely to be short. */
static unsigned pick(const struct code *code, unsigned bias)
{
    size_t limit = code->count;

    while (bias--)
        limit = 1 + random_below(limit);
    return code->used[random_below(limit)];
}

struct value {
    unsigned extra_bits, extra, above_least;
};

/* One of a symbol's values. Symbols come in groups that have equally many extra bits. */
static struct value value_of(unsigned symbol, unsigned group)
{
    unsigned bits = symbol < group ? 0 : symbol / group - 1;
    unsigned extra = random_below(4) ? random_below(1 << bits) : (1u << bits) - 1;

    return (struct value){bits, extra,
                          symbol < group ? symbol : ((group + symbol % group) << bits) + extra};
}

static void put_match(const struct code *tokens, unsigned token, const struct code *distances)
{
    unsigned symbol = pick(distances, 1);
    struct value length = value_of(token - END - 1, 4), distance = value_of(symbol, 2);

    if (distance.above_least >= inflated)
        return;
    if (token == TOKENS - 1)
        length = (struct value){0, 0, 255};
    put_symbol(tokens, token);
    put(length.extra, length.extra_bits);
    put_symbol(distances, symbol);
    put(distance.extra, distance.extra_bits);
    inflated += 3 + length.above_least;
}

static void put_coded_block(unsigned kind, size_t size)
{
    struct code tokens = {0}, distances = {0};
    size_t goal = inflated + size, bias = random_below(4);

    if (kind == FIXED) {
        make_fixed_codes(&tokens, &distances);
    } else {
        tokens.lengths[END] = 1;
        for (size_t lengths = random_below(40); lengths; lengths--)
            tokens.lengths[END + random_below(TOKENS - END)] = 1;
        make_code(&tokens, TOKENS, random_below(2 << random_below(11)), 15);
        make_code(&distances, DISTANCES, random_below(2 << random_below(7)), 15);
        put_codes(&tokens, &distances);
    }
    while (size-- && inflated < goal) {
        unsigned token = pick(&tokens, bias);

        if (token < END) {
            put_symbol(&tokens, token);
            inflated++;
        } else if (token > END && distances.count) {
            put_match(&tokens, token, &distances);
        }
    }
    put_symbol(&tokens, END);
}

static void put_stored_block(size_t size)
{
    size = size < UINT16_MAX ? size : UINT16_MAX;
    put(random_bits(), -written % 8);
    put(size, 16);
    put(~size, 16);
    inflated += size;
    while (size--)
        put(random_bits(), 8);
}

size_t deflate_randomly(uint8_t *stream, size_t wanted)
{
    size_t blocks = 1 + random_below(MOST_BLOCKS >> random_below(3));

    target = stream;
    written = inflated = 0;
    for (size_t left = blocks; left--;) {
        unsigned kind = random_below(2) ? DYNAMIC : random_below(KINDS);
        size_t size = random_below(8) ? random_below(2 * wanted / blocks + 1) : 0;

        put(left == 0, 1);
        put(kind, 2);
        if (kind == STORED)
            put_stored_block(size);
        else
            put_coded_block(kind, size);
    }
    put(random_bits(), -written % 8);
    return written / 8;
}
