/*
 * Checks of asm/simd/inflate. Its twin is zlib, which does not share our reading of the RFC.
 *
 * A stream is inflated in pieces. For each call the input, the history and the room for the
 * output are moved to new places beside guard pages, and junk fills the input's padding.
 */

#include "check.h"
#include "deflate.h"
#include "layouts.h"

#include <zlib.h>

enum { LONGEST = 150000, CAPACITY = 5 * LONGEST + STREAM_EXCESS, ALL = CAPACITY };

typedef int64_t status; /* why a kernel stopped */

static uint8_t stream[CAPACITY], expected[CAPACITY], junk[2 * INFLATE_PADDING];
static struct arena inputs, outputs;
static void *state;

static struct {
    status ending;
    size_t taken, size;
} twin;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static status failure_of(const char *message)
{
    if (strstr(message, "too far back"))
        return INFLATE_BAD_DISTANCE;
    if (!strcmp(message, "invalid literal/length code") || !strcmp(message, "invalid distance code"))
        return INFLATE_BAD_CODE;
    return INFLATE_BAD_BLOCK;
}

/* Sets `twin` and `expected`. Fails if damage has made the output too long. */
static bool inflate_plainly(size_t size)
{
    z_stream z = {.next_in = stream, .avail_in = size, .next_out = expected, .avail_out = CAPACITY};
    int result;

    expect("zlib's start", inflateInit2(&z, -MAX_WBITS), Z_OK);
    result = inflate(&z, Z_FINISH);
    twin.ending = result == Z_STREAM_END ? INFLATE_ENDED
                  : result == Z_DATA_ERROR ? failure_of(z.msg)
                                           : INFLATE_STARVED;
    twin.taken = z.total_in;
    twin.size = z.total_out;
    inflateEnd(&z);
    return z.avail_out > 0;
}

/* Half of the time, right at a guard page. */
static unsigned any_placement(void)
{
    return random_below(2) ? random_below(PLACEMENTS) : random_below(2) * VECTOR;
}

static uint8_t *place(struct arena arena, size_t size, size_t margin)
{
    return arena_place(arena, size + margin, 0, any_placement());
}

/* Calls the kernel on the stream from *taken to `end`, and checks what it adds to *made bytes. */
static status try_piece(size_t *taken, size_t end, size_t *made, size_t room)
{
    size_t size = end - *taken, kept = least(*made, INFLATE_WINDOW), added;
    uint8_t *input = place(inputs, size, INFLATE_PADDING);
    uint8_t *history = place(outputs, kept + room, INFLATE_SLACK), *output = history + kept;
    struct result result;

    memcpy(input, stream + *taken, size);
    memcpy(input + size, junk + random_below(INFLATE_PADDING), INFLATE_PADDING);
    memcpy(history, expected + *made - kept, kept);
    *FIELD(uint8_t *, state, inflater_history) = history;
    *FIELD(uint8_t *, state, inflater_output) = output;
    *FIELD(uint8_t *, state, inflater_limit) = output + room;
    result = CALL(ADDRESS(state), ADDRESS(input), size);
    added = *FIELD(uint8_t *, state, inflater_output) - output;

    expect("whether it took only its input", result.rdx <= size, true);
    expect("whether it made no more than zlib", added <= twin.size - *made, true);
    expect("a difference in the output", memcmp(history, expected + *made - kept, kept + added), 0);
    expect("whether it is full too soon", result.rax == INFLATE_FULL && added < room, false);
    *taken += result.rdx;
    *made += added;
    return result.rax;
}

/* Inflates `size` bytes: the `first` of them, and then pieces of up to `step`. */
static void try_stream(size_t size, size_t first, size_t step, size_t most_room)
{
    size_t taken = 0, made = 0, end = least(first, size);
    status ending;

    for (;;) {
        ending = try_piece(&taken, end, &made, 1 + random_below(most_room));
        if (ending == INFLATE_STARVED && end < size)
            end = least(end + 1 + random_below(step), size);
        else if (ending != INFLATE_FULL)
            break;
    }
    expect("the size of the output", made, twin.size);

    /* Near the end of a damaged stream, one decoder may ask for more before it gives up. */
    if (!(ending == INFLATE_STARVED && twin.ending < 0 && size - taken < INFLATE_PADDING) &&
        !(twin.ending == INFLATE_STARVED && ending == INFLATE_BAD_BLOCK))
        expect("the ending", ending, twin.ending);

    /* An inflater that has ended a stream is ready for the next. */
    if (ending == INFLATE_ENDED)
        expect("the size of the stream", taken, twin.taken);
    else
        memset(state, 0, inflater_size);
}

static void try_in_pieces(size_t size)
{
    if (inflate_plainly(size))
        try_stream(size, random_below(size + 1), 1 + (size >> random_below(5)),
                   1 + (twin.size >> random_below(5)));
}

static size_t make_stream(size_t wanted)
{
    size_t size = deflate_randomly(stream, wanted);

    inflate_plainly(size);
    expect("zlib's ending of a valid stream", twin.ending, INFLATE_ENDED);
    return size;
}

static void try_every_cut(size_t size)
{
    try_stream(size, 0, 1, ALL);
    try_stream(size, size, 1, 1);
    for (size_t cut = 0; cut < size; cut++)
        try_stream(size, cut, ALL, ALL);
}

static void try_every_flip(size_t size)
{
    for (size_t bit = 0; bit < 8 * size; bit++) {
        stream[bit / 8] ^= 1 << bit % 8;
        try_in_pieces(size);
        stream[bit / 8] ^= 1 << bit % 8;
    }
}

static void try_damage(size_t size)
{
    try_in_pieces(size);
    try_in_pieces(size + random_below(20));
    try_in_pieces(random_below(size));
    for (unsigned changes = 0; changes < 4; changes++) {
        stream[random_below(size)] ^= random_below(2) ? random_bits() : 1u << random_below(8);
        try_in_pieces(size);
    }
}

extern kernel inflate_sse2, inflate_avx2;

CHECK_TIERS(inflate, inflate_sse2, inflate_avx2, NULL)
{
    inputs = arena_make(CAPACITY + INFLATE_PADDING + VECTOR);
    outputs = arena_make(INFLATE_WINDOW + CAPACITY + INFLATE_SLACK + VECTOR);
    state = guarded(inflater_size);
    for (size_t i = 0; i < sizeof junk; i++)
        junk[i] = random_bits();

    for (unsigned round = 0; round < 2000; round++) {
        SKIP_IF_THRIFTY();
        describe("round", round, "of", 2000);
        if (round % 500 == 0)
            try_every_flip(make_stream(200));
        else if (round % 50 == 0)
            try_every_cut(make_stream(400));
        else
            try_damage(make_stream(round % 20 == 1 ? LONGEST : 1 << random_below(14)));
    }
}
