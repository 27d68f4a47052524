/* Checks of asm/simd/lines. */

#include "check.h"
#include "layouts.h"

enum { EVERY_LENGTH = 4 * VECTOR, MOST_WANTED = 80 };

CHECK(lines_list)
{
    struct arena arena = arena_make(EVERY_LENGTH + 2 * LINES_WINDOW + VECTOR);
    uint32_t *room = guarded((MOST_WANTED + LINES_SPARE) * sizeof *room);

    for (size_t size = 1; size <= EVERY_LENGTH; size++) {
        for (unsigned placement = 0; placement < PLACEMENTS; placement++) {
            SKIP_IF_THRIFTY();
            uint8_t *start = arena_place(arena, size, LINES_WINDOW, placement);
            size_t wanted = 1 + random_below(MOST_WANTED), found = 0;
            uint32_t *list = room + MOST_WANTED - wanted;

            random_fill(start, size, "\r\n", 1 << random_below(7));
            if (random_below(2))
                for (size_t i = 0; i < size; i++)
                    start[i] = start[i] == '\r' ? '\n' : start[i];
            random_fill(start + size, LINES_WINDOW, "\r\n", 2);

            describe("size", size, "placement", placement);
            struct result result = CALL(ADDRESS(start), ADDRESS(start + size), ADDRESS(list), wanted);
            for (size_t i = 0; i < size; i++) {
                bool is_paired = i + 1 < size && start[i + 1] == '\n';

                if (start[i] == '\r' && found < result.rax)
                    expect("the sign of a CR", result.rdx & LINES_CR, LINES_CR);
                if (start[i] == 0 && found < result.rax)
                    expect("the sign of a NUL", result.rdx & LINES_NUL, LINES_NUL);
                if (start[i] != '\n' && (start[i] != '\r' || is_paired))
                    continue;
                if (found < result.rax)
                    expect("an entry", list[found], i + 1);
                found++;
            }
            expect("the count", result.rax == found || (result.rax >= wanted && result.rax < found), true);
        }
    }
}
