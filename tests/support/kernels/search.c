/* Checks of asm/simd/search. */

#include "check.h"
#include "layouts.h"

enum { EVERY_LENGTH = 4 * VECTOR };

enum answer { FIRST_OR_END, LAST_OR_NULL, AFTER_LAST_OR_NULL };

static const uint8_t *search_plainly(const uint8_t *start, const uint8_t *end, const char *wanted,
                                     enum answer answer)
{
    const uint8_t *last = NULL;

    for (const uint8_t *byte = start; byte < end; byte++) {
        if (*byte == 0 || !strchr(wanted, *byte))
            continue;
        if (answer == FIRST_OR_END)
            return byte;
        last = answer == LAST_OR_NULL ? byte : byte + 1;
    }
    return answer == FIRST_OR_END ? end : last;
}

static void try_search(const char *wanted, enum answer answer, const void *needles)
{
    struct arena arena = arena_make(EVERY_LENGTH + 2 * SEARCH_PADDING + VECTOR);

    for (size_t size = 0; size <= EVERY_LENGTH; size++) {
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            uint8_t *start = arena_place(arena, size, SEARCH_PADDING, placement);
            uint8_t *end = start + size;

            /* About one match in the span, and from none to nothing else around it. */
            size_t around = 1 << random_below(9);
            random_fill(start - SEARCH_PADDING, SEARCH_PADDING, wanted, around);
            random_fill(start, size, wanted, size + 1);
            random_fill(end, SEARCH_PADDING, wanted, around);

            describe("size", size, "placement", placement);
            expect("the address", CALL(ADDRESS(start), ADDRESS(end), ADDRESS(needles)).rax,
                   ADDRESS(search_plainly(start, end, wanted, answer)));
            expect_only_rax_and_rcx_changed();
        }
    }
}

CHECK_SINGLE(search_stop)
{
    _Alignas(16) uint8_t needles[needles_size];

    memset(needles + needles_first, ',', 16);
    memset(needles + needles_second, '"', 16);
    try_search("\r\n,\"", FIRST_OR_END, needles);
}

CHECK_SINGLE(search_line_end)
{
    try_search("\r\n", FIRST_OR_END, NULL);
}

CHECK_SINGLE(search_last_line)
{
    try_search("\r\n", AFTER_LAST_OR_NULL, NULL);
}

CHECK_SINGLE(search_quote)
{
    try_search("\"", FIRST_OR_END, NULL);
}

CHECK(search_last_quote)
{
    try_search("\"", LAST_OR_NULL, NULL);
}
