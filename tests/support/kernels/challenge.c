/* Checks of asm/simd/challenge. The twins follow the words of challenge.inc. */

#include "check.h"
#include "layouts.h"

enum {
    INDEX_READS_AFTER = 255,
    AGGREGATE_READS_BEFORE = 16,
    AGGREGATE_READS_AFTER = 128,
    LONGEST_KEY = LONG_KEY_SIZE + 30,
    LONGEST_ROW = LONGEST_KEY + 16,
    OVERLONG = 300,
    LONGEST_BATCH = BATCH_ROWS * LONGEST_ROW + OVERLONG,
    KEYS = 200,
    ENTRY_BITS = 9,
};

static const char telling[] = ";;;--..00159/:,\r";

struct key {
    uint8_t bytes[LONGEST_KEY];
    size_t size;
};

struct cache {
    uint8_t lookup[lookup_size];
    size_t entry_size;
    uint8_t *entries;
    uint8_t *twin_entries; /* the same, for the twin to change */
    uint16_t *displacements;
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

static size_t short_key_size;

static size_t entry_size_for(size_t key_size)
{
    return key_size <= short_key_size ? SHORT_ENTRY_SIZE : LONG_ENTRY_SIZE;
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

/* The distance of a hash's entry from the first. */
static size_t locate_plainly(const struct cache *cache, uint32_t hash)
{
    uint32_t bucket = hash * *FIELD(uint32_t, cache->lookup, lookup_bucket_factor);
    uint32_t home = hash * *FIELD(uint32_t, cache->lookup, lookup_home_factor);

    bucket >>= *FIELD(uint32_t, cache->lookup, lookup_bucket_shift);
    home >>= *FIELD(uint32_t, cache->lookup, lookup_home_shift);
    home &= *FIELD(uint64_t, cache->lookup, lookup_home_mask);
    return (home ^ cache->displacements[bucket]) / PLACE_SCALE * cache->entry_size;
}

static bool same_key(const uint8_t *entry, const uint8_t *image, size_t entry_size)
{
    return memcmp(entry + cached_key, image + cached_key, entry_size - cached_key) == 0;
}

static void count_plainly(uint8_t *entry, int32_t addend)
{
    *FIELD(int64_t, entry, cached_sum) += addend;
    if (addend < *FIELD(int32_t, entry, cached_least))
        *FIELD(int32_t, entry, cached_least) = addend;
    if (addend > *FIELD(int32_t, entry, cached_most))
        *FIELD(int32_t, entry, cached_most) = addend;
}

/* Counts one row if its key is cached, and says whether it was. */
static bool aggregate_plainly(struct cache *caches, const int16_t *seeds, const uint8_t *row,
                              size_t size)
{
    uint8_t image[LONG_ENTRY_SIZE];
    int32_t addend;
    size_t key_size = parse_plainly(row, size, &addend);

    if (key_size == 0)
        return false;
    struct cache *cache = &caches[key_size > short_key_size];
    uint32_t hash = hash_plainly(seeds, row, key_size, image);
    uint8_t *entry = cache->twin_entries + locate_plainly(cache, hash);

    if (!same_key(entry, image, cache->entry_size))
        return false;
    count_plainly(entry, addend);
    return true;
}

/* Random keys, rows and caches. */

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

/* An entry's sum and limits. Its limits are as wide as can be, or apt to be widened. */
static void make_figures(uint8_t *entry)
{
    int a = random_tenths(), b = random_tenths();
    bool wide = random_below(2);

    *FIELD(int64_t, entry, cached_sum) = (int64_t)random_bits() / 4;
    *FIELD(int32_t, entry, cached_least) = addend_of(wide ? -999 : a < b ? a : b);
    *FIELD(int32_t, entry, cached_most) = addend_of(wide ? 999 : a < b ? b : a);
}

/* An empty cache, with FEW_BUCKETS half of the time. */
static void make_cache(struct cache *cache, size_t entry_size)
{
    unsigned shift = FEW_BUCKETS_SHIFT - random_below(2) * (1 + random_below(3));
    size_t buckets = 1 << (32 - shift);

    if (!cache->entries) {
        cache->entries = guarded(entry_size << ENTRY_BITS);
        cache->twin_entries = guarded(entry_size << ENTRY_BITS);
    }
    memset(cache->entries, 0, entry_size << ENTRY_BITS);
    cache->entry_size = entry_size;
    cache->displacements = guarded(buckets * sizeof *cache->displacements);
    for (size_t bucket = 0; bucket < buckets; bucket++)
        cache->displacements[bucket] = random_below(1 << ENTRY_BITS) * PLACE_SCALE;

    *FIELD(void *, cache->lookup, lookup_entries) = cache->entries;
    *FIELD(void *, cache->lookup, lookup_displacements) = cache->displacements;
    *FIELD(uint32_t, cache->lookup, lookup_bucket_factor) = random_bits() | 1;
    *FIELD(uint32_t, cache->lookup, lookup_bucket_shift) = shift;
    *FIELD(uint32_t, cache->lookup, lookup_home_factor) = random_bits() | 1;
    *FIELD(uint32_t, cache->lookup, lookup_home_shift) =
        32 - ENTRY_BITS - __builtin_ctz(PLACE_SCALE);
    *FIELD(uint64_t, cache->lookup, lookup_home_mask) = ((1 << ENTRY_BITS) - 1) * PLACE_SCALE;
}

static void put_scratch_entry(struct cache *cache)
{
    uint8_t *entry = cache->entries + locate_plainly(cache, 0);

    memset(entry, 0, cache->entry_size);
    *FIELD(int32_t, entry, cached_least) = INT32_MIN;
    *FIELD(int32_t, entry, cached_most) = INT32_MAX;
}

/*
 * Makes new seeds and keys, and caches most keys. At the places of some lies a key that
 * differs in one bit, as after a collision, so that every byte's comparison matters.
 */
static void fill_caches(struct cache *caches, int16_t *seeds, struct key *keys, size_t longest)
{
    for (size_t i = 0; i < LONG_ENTRY_SIZE / 2; i++)
        seeds[i] = random_bits();
    make_cache(&caches[0], SHORT_ENTRY_SIZE);
    make_cache(&caches[1], LONG_ENTRY_SIZE);

    for (struct key *key = keys; key < keys + KEYS; key++) {
        uint8_t image[LONG_ENTRY_SIZE];

        make_key(key, 1 + random_below(longest));
        if (key->size > LONG_KEY_SIZE || random_below(10) == 0)
            continue;
        struct cache *cache = &caches[key->size > short_key_size];
        uint32_t hash = hash_plainly(seeds, key->bytes, key->size, image);

        make_figures(image);
        if (key->size > 1 && random_below(5) == 0)
            image[cached_key + random_below(key->size - 1)] ^= 0x80;
        memcpy(cache->entries + locate_plainly(cache, hash), image, cache->entry_size);
    }
    for (struct cache *cache = caches; cache < caches + 2; cache++) {
        put_scratch_entry(cache);
        memcpy(cache->twin_entries, cache->entries, cache->entry_size << ENTRY_BITS);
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
    for (; found < BATCH_ROWS && offset <= size; offset++)
        expect("a line feed that was not found", origin[offset] == '\n', false);
    expect("ends[0]", ends[0], 0xeeee);
    expect("the byte after ends", batch[batch_left], 0xee);
}

CHECK(challenge_index)
{
    uint8_t *batch = guarded(batch_size);
    struct arena arena = arena_make(BATCH_BYTES + INDEX_READS_AFTER + 2 * VECTOR);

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
    size_t overlong = random_below(4 * BATCH_ROWS);

    random_fill(text, 1, random_below(2) ? "\n" : telling, 1);
    ends[0] = 0;
    for (size_t row = 0; row < BATCH_ROWS; row++) {
        if (row < rows) {
            /* A row too long for its size to fit a byte. */
            for (size_t more = row == overlong ? 90 + random_below(OVERLONG - 90) : 0; more; more--)
                text[++end] = 'x';
            end += 1 + make_row(text + end + 1, &keys[random_below(choices)], rarity);
            if (crlf != (random_below(4 * rarity) == 0))
                text[end++] = '\r';
            text[end] = '\n';
        }
        ends[row + 1] = end;
    }
    return end;
}

static void try_aggregate(uint8_t *batch, struct arena arena, struct cache *caches,
                          const struct key *keys, unsigned placement)
{
    static uint8_t text[1 + LONGEST_BATCH];
    uint16_t *ends = FIELD(uint16_t, batch, batch_ends);
    const int16_t *seeds = FIELD(int16_t, batch, batch_seeds);
    bool crlf = random_below(3) == 0;

    /* Nothing may depend on what an earlier batch left behind. */
    memset(batch + batch_ends, random_bits(), batch_size - batch_ends);
    size_t end = make_batch(text, ends, keys, crlf);
    size_t size = AGGREGATE_READS_BEFORE + end + AGGREGATE_READS_AFTER;
    uint8_t *origin = arena_place(arena, size, 0, placement) + AGGREGATE_READS_BEFORE - 1;

    random_fill(origin + 1 - AGGREGATE_READS_BEFORE, AGGREGATE_READS_BEFORE, telling, 1);
    memcpy(origin, text, end + 1);
    random_fill(origin + end + 1, AGGREGATE_READS_AFTER, telling, 2);
    *FIELD(uint8_t *, batch, batch_origin) = origin;
    *FIELD(uint64_t, batch, batch_crlf) = crlf;
    *FIELD(void *, batch, batch_short_keys) = caches[0].lookup;
    *FIELD(void *, batch, batch_long_keys) = caches[1].lookup;
    *FIELD(uint64_t, batch, batch_short_key_size) = short_key_size;
    describe("placement", placement, "row", 0);
    CALL(ADDRESS(batch));

    for (size_t row = 0; row < BATCH_ROWS; row++) {
        const uint8_t *start = origin + ends[row] + 1;
        int length = ends[row + 1] - ends[row] - 1 - crlf;
        bool counted = length > 0 && start[length] == (crlf ? '\r' : '\n') &&
                       aggregate_plainly(caches, seeds, start, length);

        describe("placement", placement, "row", row);
        expect("its bit in left", batch[batch_left + row / 8] >> row % 8 & 1, !counted);
    }
    /* A kernel may add anything to the scratch entry's sum. */
    *FIELD(int64_t, caches->entries + locate_plainly(caches, 0), cached_sum) = 0;
    for (struct cache *cache = caches; cache < caches + 2; cache++) {
        describe("placement", placement, "entry size", cache->entry_size);
        expect("a difference in the entries",
               memcmp(cache->entries, cache->twin_entries, cache->entry_size << ENTRY_BITS), 0);
    }
}

CHECK(challenge_aggregate)
{
    static struct key keys[KEYS];
    static struct cache caches[2];
    uint8_t *batch = guarded(batch_size);
    struct arena arena = arena_make(LONGEST_BATCH + 4 * VECTOR);

    for (unsigned round = 0; round < 3 * PLACEMENTS / thrift; round++) {
        short_key_size = tier != AVX2 ? SHORT_KEY_SIZE : random_below(2) ? ONE_LANE : TWO_LANES;

        /* The longest key of a batch decides how many vectors are compared. */
        size_t longest[] = {LONGEST_KEY, short_key_size + 1, 8, short_key_size,
                            48 + round / 6 % 2, 80 + round / 6 % 2};

        fill_caches(caches, FIELD(int16_t, batch, batch_seeds), keys, longest[round % 6]);
        for (unsigned turn = 0; turn < 8; turn++)
            try_aggregate(batch, arena, caches, keys, (round * 8 + turn) * 17 % PLACEMENTS);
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
        uint8_t *before = arena_place(arena, READS_BEFORE + size, 0, round % 2 * VECTOR);
        uint8_t *row = before + READS_BEFORE;

        random_fill(before, READS_BEFORE, telling, 1);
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
    uint8_t *batch = guarded(batch_size);
    int16_t *seeds = FIELD(int16_t, batch, batch_seeds);
    uint8_t *image = guarded(LONG_ENTRY_SIZE), expected[LONG_ENTRY_SIZE];
    struct arena arena = arena_make(LONG_KEY_SIZE + VECTOR);

    for (size_t size = 1; size <= LONG_KEY_SIZE; size++)
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            uint8_t *key = arena_place(arena, LONG_KEY_SIZE, 0, placement);

            short_key_size = ONE_LANE + 8 * random_below(3);
            *FIELD(uint64_t, batch, batch_short_key_size) = short_key_size;
            random_fill((uint8_t *)seeds, LONG_ENTRY_SIZE, "\x80", 8);
            random_fill(key, LONG_KEY_SIZE, "\x80", 8);
            describe("size", size, "placement", placement);
            struct result result = CALL(ADDRESS(batch), ADDRESS(key), size, ADDRESS(image));

            expect("the hash", (uint32_t)result.rax, hash_plainly(seeds, key, size, expected));
            expect("the entry's size", (uint32_t)result.rdx, entry_size_for(size));
            expect("a match of the keys", same_key(image, expected, entry_size_for(size)), true);
        }
}

CHECK_SINGLE(challenge_find)
{
    static struct key keys[KEYS];
    static struct cache caches[2];
    int16_t seeds[LONG_ENTRY_SIZE / 2];
    uint8_t image[LONG_ENTRY_SIZE];

    short_key_size = SHORT_KEY_SIZE;
    for (unsigned round = 0; round < 200 / thrift; round++) {
        fill_caches(caches, seeds, keys, round % 2 ? LONG_KEY_SIZE : SHORT_KEY_SIZE);
        for (struct key *key = keys; key < keys + KEYS; key++) {
            struct cache *cache = &caches[key->size > short_key_size];
            uint32_t hash = hash_plainly(seeds, key->bytes, key->size, image);
            uint8_t *entry = cache->entries + locate_plainly(cache, hash);

            make_figures(image);
            describe("round", round, "key size", key->size);
            struct result result = CALL(ADDRESS(cache->lookup), narrow(hash, 32), ADDRESS(image),
                                        narrow(cache->entry_size, 32));

            expect("the entry", result.rax,
                   same_key(entry, image, cache->entry_size) ? ADDRESS(entry) : 0);
        }
    }
}

CHECK_SINGLE(challenge_count)
{
    uint8_t *entry = guarded(cached_key), expected[cached_key];

    for (unsigned round = 0; round < 10000 / thrift; round++) {
        int32_t addend = addend_of(random_tenths());

        make_figures(expected);
        memcpy(entry, expected, cached_key);
        count_plainly(expected, addend);
        describe("round", round, "addend", (uint32_t)addend);
        CALL(ADDRESS(entry), narrow(addend, 32));
        expect("a difference in the entry", memcmp(entry, expected, cached_key), 0);
    }
}
