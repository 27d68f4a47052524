/* Checks of asm/simd/challenge*.asm. The twins follow the words of challenge.inc. */

#include "check.h"
#include "layouts.h"

#include <stdbool.h>

#define FIELD(type, base, offset) ((type *)((uint8_t *)(base) + (offset)))

enum {
    INDEX_READS_AFTER = 127,
    TALLY_READS_BEFORE = 8,
    TALLY_READS_AFTER = 128,
    LONGEST_KEY = LONG_KEY_SIZE + 30,
    LONGEST_ROW = LONGEST_KEY + 16,
    KEYS = 200,
    ENTRY_BITS = 9,
    BUCKET_BITS = 5,
};

static const char telling[] = ";;;--..00159/:,\r";

struct key {
    uint8_t bytes[LONGEST_KEY];
    size_t size;
};

/* A cache, with the sums that the twin arrives at. */
struct cache {
    uint8_t lookup[lookup_size];
    size_t entry_size;
    uint8_t *entries;
    uint16_t *displacements;
    int64_t *sums, expected[1 << ENTRY_BITS];
};

/* The twins. */

static bool is_digit(uint8_t byte)
{
    return byte >= '0' && byte <= '9';
}

static int32_t addend_of(int tenths)
{
    return tenths * (1 << COUNT_BITS) + 1;
}

/* The size of a well-formed row's key, or 0. */
static size_t parse_plainly(const uint8_t *row, size_t size, int32_t *addend)
{
    size_t key_size = size;

    while (key_size > 0 && row[key_size - 1] != ';')
        key_size--;
    bool negative = key_size < size && row[key_size] == '-';
    const uint8_t *digits = row + key_size + negative;
    size_t length = row + size - digits;
    int tenths = 0;

    if (length != 3 && (length != 4 || digits[0] == '0'))
        return 0;
    for (size_t i = 0; i < length; i++) {
        if (i == length - 2 ? digits[i] != '.' : !is_digit(digits[i]))
            return 0;
        if (i != length - 2)
            tenths = tenths * 10 + digits[i] - '0';
    }
    *addend = addend_of(negative ? -tenths : tenths);
    return key_size <= LONG_KEY_SIZE ? key_size : 0;
}

static size_t entry_size_for(size_t key_size)
{
    return key_size <= SHORT_KEY_SIZE ? SHORT_ENTRY_SIZE : LONG_ENTRY_SIZE;
}

/* Lays a key out as an entry, and hashes it. */
static uint32_t hash_plainly(const int16_t *seeds, const uint8_t *key, size_t size, uint8_t *entry)
{
    uint32_t hash = 0;

    memset(entry, 0, LONG_ENTRY_SIZE);
    memcpy(entry + cached_key, key, size);
    for (size_t i = cached_key; i < cached_key + size; i += 2)
        hash += (uint32_t)((int16_t)(entry[i] | entry[i + 1] << 8) * seeds[i / 2]);
    return hash;
}

static size_t index_plainly(const struct cache *cache, uint32_t hash)
{
    uint32_t bucket = hash * BUCKET_FACTOR, home = hash * HOME_FACTOR;

    bucket >>= *FIELD(uint64_t, cache->lookup, lookup_bucket_shift);
    home >>= *FIELD(uint64_t, cache->lookup, lookup_home_shift);
    home &= *FIELD(uint64_t, cache->lookup, lookup_home_mask);
    return (home ^ cache->displacements[bucket]) / PLACE_SCALE;
}

static uint8_t *find_plainly(const struct cache *cache, uint32_t hash, const uint8_t *image)
{
    uint8_t *entry = cache->entries + index_plainly(cache, hash) * cache->entry_size;
    size_t size = cache->entry_size - cached_key;

    return memcmp(entry + cached_key, image + cached_key, size) == 0 ? entry : NULL;
}

/* Counts one row if the caches admit it, and says whether they did. */
static bool tally_plainly(struct cache *caches, const int16_t *seeds, const uint8_t *row,
                          size_t size)
{
    uint8_t image[LONG_ENTRY_SIZE];
    int32_t addend;
    size_t key_size = parse_plainly(row, size, &addend);

    if (key_size == 0)
        return false;
    struct cache *cache = &caches[key_size > SHORT_KEY_SIZE];
    uint32_t hash = hash_plainly(seeds, row, key_size, image);
    uint8_t *entry = find_plainly(cache, hash, image);

    if (!entry || addend < *FIELD(int32_t, entry, cached_least) ||
        addend > *FIELD(int32_t, entry, cached_most))
        return false;
    cache->expected[index_plainly(cache, hash)] += addend;
    return true;
}

/* Random keys, rows and caches. */

/* Memory that ends at a guard page, or as near as its alignment allows. */
static void *guarded(size_t size)
{
    return arena_make(size).end - (size + VECTOR - 1) / VECTOR * VECTOR;
}

static void make_key(struct key *key, size_t size)
{
    key->size = size;
    random_fill(key->bytes, size, "-.09", 4);
    for (size_t i = 0; i < size; i++)
        if (key->bytes[i] == ';' || key->bytes[i] == '\n')
            key->bytes[i] = 0;
    key->bytes[size - 1] = ';';
}

/* Values crowd around a few, so that rows often meet a limit exactly. */
static int random_tenths(void)
{
    return random_below(2) ? (int)random_below(1999) - 999
                           : (int)random_below(5) * 100 - 201 + (int)random_below(3);
}

/* Writes a row without its line end, damaged one time in `rarity`; returns its size. */
static size_t make_row(uint8_t *row, const struct key *key, size_t rarity)
{
    int tenths = random_tenths(), magnitude = tenths < 0 ? -tenths : tenths;
    size_t size = key->size;

    memcpy(row, key->bytes, size);
    if (tenths < 0 || (tenths == 0 && random_below(2)))
        row[size++] = '-';
    if (magnitude >= 100)
        row[size++] = '0' + magnitude / 100;
    row[size++] = '0' + magnitude / 10 % 10;
    row[size++] = '.';
    row[size++] = '0' + magnitude % 10;
    if (random_below(rarity) != 0)
        return size;

    size_t place = size - 1 - random_below(random_below(2) && size > 7 ? 7 : size);
    switch (random_below(5)) {
    case 0: /* cut short */
        return place;
    case 1: /* only its end */
        memmove(row, row + place, size - place);
        return size - place;
    case 2: /* a byte more */
        memmove(row + place + 1, row + place, size - place);
        size++;
        break;
    case 3: /* one bit off */
        row[place] ^= 1 << random_below(8);
        row[place] += row[place] == '\n';
        return size;
    }
    random_fill(row + place, 1, telling, 1);
    return size;
}

static void make_cache(struct cache *cache, size_t entry_size)
{
    cache->entry_size = entry_size;
    cache->entries = guarded(entry_size << ENTRY_BITS);
    cache->sums = guarded(sizeof *cache->sums << ENTRY_BITS);
    cache->displacements = guarded(sizeof *cache->displacements << BUCKET_BITS);
    *FIELD(void *, cache->lookup, lookup_entries) = cache->entries;
    *FIELD(void *, cache->lookup, lookup_sums) = cache->sums;
    *FIELD(void *, cache->lookup, lookup_displacements) = cache->displacements;
    *FIELD(uint64_t, cache->lookup, lookup_bucket_shift) = 32 - BUCKET_BITS;
    *FIELD(uint64_t, cache->lookup, lookup_home_shift) = 32 - ENTRY_BITS - __builtin_ctz(PLACE_SCALE);
    *FIELD(uint64_t, cache->lookup, lookup_home_mask) = ((1 << ENTRY_BITS) - 1) * PLACE_SCALE;
    for (size_t bucket = 0; bucket < 1 << BUCKET_BITS; bucket++)
        cache->displacements[bucket] = random_below(1 << ENTRY_BITS) * PLACE_SCALE;
}

/*
 * Makes new seeds and keys, and caches most keys. At the places of some lies a key that
 * differs in one bit, as after a collision, so that every byte's comparison matters.
 */
static void fill_caches(struct cache *caches, int16_t *seeds, struct key *keys, size_t longest)
{
    for (size_t i = 0; i < LONG_ENTRY_SIZE / 2; i++)
        seeds[i] = random_bits();
    for (struct cache *cache = caches; cache < caches + 2; cache++)
        memset(cache->entries, 0, cache->entry_size << ENTRY_BITS);

    for (struct key *key = keys; key < keys + KEYS; key++) {
        uint8_t image[LONG_ENTRY_SIZE];

        make_key(key, 1 + random_below(longest));
        if (key->size > LONG_KEY_SIZE || random_below(10) == 0)
            continue;
        struct cache *cache = &caches[key->size > SHORT_KEY_SIZE];
        size_t index = index_plainly(cache, hash_plainly(seeds, key->bytes, key->size, image));
        int a = random_tenths(), b = random_tenths();
        bool wide = random_below(2);

        *FIELD(int32_t, image, cached_least) = addend_of(wide ? -999 : a < b ? a : b);
        *FIELD(int32_t, image, cached_most) = addend_of(wide ? 999 : a < b ? b : a);
        if (key->size > 1 && random_below(5) == 0)
            image[cached_key + random_below(key->size - 1)] ^= 0x80;
        memcpy(cache->entries + index * cache->entry_size, image, cache->entry_size);
    }
}

/* The checks. */

static void try_index(uint8_t *batch, struct arena arena, size_t size, unsigned placement)
{
    uint8_t *origin = arena_place(arena, 1 + size + INDEX_READS_AFTER, 0, placement);
    const uint16_t *ends = FIELD(uint16_t, batch, batch_ends);
    size_t rarity = size > 1000 && random_below(2) ? size / 100 : 1u << random_below(7);

    random_fill(origin, 1 + size + INDEX_READS_AFTER, "\n", rarity);
    memset(batch + batch_ends, 0xee, batch_left + 8 - batch_ends);
    *FIELD(uint8_t *, batch, batch_origin) = origin;
    describe("size", size, "placement", placement);
    size_t found = CALL(ADDRESS(batch), size).rax, matched = 0, offset;

    for (offset = 1; matched < found && offset <= size + INDEX_READS_AFTER; offset++)
        if (origin[offset] == '\n')
            expect("an offset", ends[++matched], offset);
    expect("the count", found, matched);
    if (found < BATCH_ROWS && offset <= size)
        expect("a line feed not found", ADDRESS(memchr(origin + offset, '\n', size + 1 - offset)), 0);
    expect("ends[0]", ends[0], 0xeeee);
    expect("the byte after ends", batch[batch_left], 0xee);
}

CHECK(challenge_index)
{
    uint8_t *batch = guarded(batch_size);
    struct arena arena = arena_make(BATCH_BYTES + 4 * VECTOR);

    for (size_t size = 1; size <= 5 * VECTOR; size++)
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            try_index(batch, arena, size, placement);
        }
    for (unsigned round = 0; round < 400 / thrift; round++)
        try_index(batch, arena, round < 4 ? BATCH_BYTES : 1 + random_below(8000),
                  random_below(PLACEMENTS));
}

/* Writes a batch's text, from its origin on, and sets its ends; returns the last of them. */
static size_t make_batch(uint8_t *text, uint16_t *ends, const struct key *keys, bool crlf)
{
    size_t rows = random_below(2) ? BATCH_ROWS : 1 + random_below(BATCH_ROWS);
    size_t rarity = 1 << random_below(10), choices = random_below(8) ? KEYS : 2, end = 0;

    random_fill(text, 1, random_below(2) ? "\n" : telling, 1);
    ends[0] = 0;
    for (size_t row = 0; row < BATCH_ROWS; row++) {
        if (row < rows) {
            end += 1 + make_row(text + end + 1, &keys[random_below(choices)], rarity);
            if (crlf != (random_below(4 * rarity) == 0))
                text[end++] = '\r';
            text[end] = '\n';
        }
        ends[row + 1] = end;
    }
    return end;
}

static void try_tally(uint8_t *batch, struct arena arena, struct cache *caches,
                      const struct key *keys, unsigned placement)
{
    static uint8_t text[1 + BATCH_ROWS * LONGEST_ROW];
    uint16_t *ends = FIELD(uint16_t, batch, batch_ends);
    bool crlf = random_below(3) == 0;

    /* Nothing may depend on what an earlier batch left behind. */
    memset(batch + batch_ends, random_bits(), batch_size - batch_ends);
    size_t end = make_batch(text, ends, keys, crlf);
    size_t size = TALLY_READS_BEFORE + end + TALLY_READS_AFTER;
    uint8_t *origin = arena_place(arena, size, 0, placement) + TALLY_READS_BEFORE - 1;

    random_fill(origin + 1 - TALLY_READS_BEFORE, TALLY_READS_BEFORE, telling, 1);
    memcpy(origin, text, end + 1);
    random_fill(origin + end + 1, TALLY_READS_AFTER, telling, 2);
    *FIELD(uint8_t *, batch, batch_origin) = origin;
    *FIELD(uint64_t, batch, batch_crlf) = crlf;
    *FIELD(void *, batch, batch_short_keys) = caches[0].lookup;
    *FIELD(void *, batch, batch_long_keys) = caches[1].lookup;
    describe("placement", placement, "row", 0);
    CALL(ADDRESS(batch));

    for (size_t row = 0; row < BATCH_ROWS; row++) {
        const uint8_t *start = origin + ends[row] + 1;
        int length = ends[row + 1] - ends[row] - 1 - crlf;
        bool counted = length > 0 && start[length] == (crlf ? '\r' : '\n') &&
                       tally_plainly(caches, FIELD(int16_t, batch, batch_seeds), start, length);

        describe("placement", placement, "row", row);
        expect("its bit in left", batch[batch_left + row / 8] >> row % 8 & 1, !counted);
    }
    for (size_t index = 0; index < 1 << ENTRY_BITS; index++) {
        expect("a short key's sum", caches[0].sums[index], caches[0].expected[index]);
        expect("a long key's sum", caches[1].sums[index], caches[1].expected[index]);
    }
}

CHECK(challenge_tally)
{
    static struct key keys[KEYS];
    static struct cache caches[2];
    static const size_t longest[] = {LONGEST_KEY, SHORT_KEY_SIZE + 4, 8, SHORT_KEY_SIZE};
    uint8_t *batch = guarded(batch_size);
    struct arena arena = arena_make(BATCH_ROWS * LONGEST_ROW + 4 * VECTOR);

    make_cache(&caches[0], SHORT_ENTRY_SIZE);
    make_cache(&caches[1], LONG_ENTRY_SIZE);
    for (unsigned round = 0; round < 32; round++) {
        fill_caches(caches, FIELD(int16_t, batch, batch_seeds), keys, longest[round % 4]);
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            try_tally(batch, arena, caches, keys, placement);
        }
    }
}

CHECK_SINGLE(challenge_parse)
{
    enum { READS_BEFORE = 2 };
    struct arena arena = arena_make(LONGEST_ROW + 2 * VECTOR);

    for (unsigned round = 0; round < 200000 / thrift; round++) {
        uint8_t text[LONGEST_ROW];
        struct key key;
        int32_t addend = 0;

        make_key(&key, 1 + random_below(round % 4 ? 4 : LONGEST_KEY));
        size_t size = make_row(text, &key, 2);
        uint8_t *row = arena_place(arena, READS_BEFORE + size, 0, round % 2 * VECTOR) + READS_BEFORE;

        random_fill(row - READS_BEFORE, READS_BEFORE, telling, 1);
        memcpy(row, text, size);
        describe("round", round, "size", size);
        struct result result = CALL(ADDRESS(row), ADDRESS(row + size));

        expect("the key's size", result.rax, parse_plainly(row, size, &addend));
        if (result.rax != 0)
            expect("the addend", (int32_t)result.rdx, addend);
    }
}

CHECK_SINGLE(challenge_hash)
{
    int16_t *seeds = guarded(LONG_ENTRY_SIZE);
    uint8_t *image = guarded(LONG_ENTRY_SIZE), expected[LONG_ENTRY_SIZE];
    struct arena arena = arena_make(LONG_KEY_SIZE + VECTOR);

    for (size_t size = 1; size <= LONG_KEY_SIZE; size++)
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            uint8_t *key = arena_place(arena, LONG_KEY_SIZE, 0, placement);

            random_fill((uint8_t *)seeds, LONG_ENTRY_SIZE, "\x80", 8);
            random_fill(key, LONG_KEY_SIZE, "\x80", 8);
            describe("size", size, "placement", placement);
            struct result result = CALL(ADDRESS(seeds), ADDRESS(key), size, ADDRESS(image));

            expect("the hash", (uint32_t)result.rax, hash_plainly(seeds, key, size, expected));
            expect("the entry's size", (uint32_t)result.rdx, entry_size_for(size));
            expect("a difference in the entry", memcmp(image, expected, entry_size_for(size)), 0);
        }
}

CHECK_SINGLE(challenge_find)
{
    static struct key keys[KEYS];
    static struct cache caches[2];
    int16_t seeds[LONG_ENTRY_SIZE / 2];
    uint8_t image[LONG_ENTRY_SIZE];

    make_cache(&caches[0], SHORT_ENTRY_SIZE);
    make_cache(&caches[1], LONG_ENTRY_SIZE);
    for (unsigned round = 0; round < 200 / thrift; round++) {
        fill_caches(caches, seeds, keys, round % 2 ? LONG_KEY_SIZE : SHORT_KEY_SIZE);
        for (struct key *key = keys; key < keys + KEYS; key++) {
            struct cache *cache = &caches[key->size > SHORT_KEY_SIZE];
            uint32_t hash = hash_plainly(seeds, key->bytes, key->size, image);

            describe("round", round, "key size", key->size);
            struct result result = CALL(ADDRESS(cache->lookup), narrow(hash, 32), ADDRESS(image),
                                        narrow(cache->entry_size, 32));

            expect("the entry", result.rax, ADDRESS(find_plainly(cache, hash, image)));
            if (result.rax != 0)
                expect("its sum", result.rdx, ADDRESS(cache->sums + index_plainly(cache, hash)));
        }
    }
}
