/* What the check of each family of kernels is built from. */

#ifndef CHECK_H
#define CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum tier { SSE2, AVX2, AVX512, TIER_COUNT };

enum { VECTOR = 64 }; /* the widest */

/* A field of an assembly struc, by its offset in layouts.h. */
#define FIELD(type, base, offset) ((type *)((uint8_t *)(base) + (offset)))

typedef void kernel(void);

struct result {
    uint64_t rax, rdx;
};

/* A family is one routine in all its tiers. Its check calls it through CALL. */
struct family {
    const char *names[TIER_COUNT];
    kernel *tiers[TIER_COUNT];
    void (*check)(void);
    struct family *next;
};

void enlist(struct family *family);

/* Enlists three kernels, of which any may be NULL, and opens the body of their check. */
#define CHECK_TIERS(id, sse2, avx2, avx512)                                                       \
    static void check_##id(void);                                                                 \
    __attribute__((constructor)) static void enlist_##id(void)                                    \
    {                                                                                             \
        static struct family family = {                                                           \
            {#sse2, #avx2, #avx512}, {sse2, avx2, avx512}, check_##id, NULL};                     \
        enlist(&family);                                                                          \
    }                                                                                             \
    static void check_##id(void)

/* The same for NAME_sse2, NAME_avx2 and NAME_avx512. */
#define CHECK(name)                                                                               \
    extern kernel name##_sse2, name##_avx2, name##_avx512;                                        \
    CHECK_TIERS(name, name##_sse2, name##_avx2, name##_avx512)

/* The same for a routine that serves every tier with SSE2 alone. */
#define CHECK_SINGLE(name)                                                                        \
    extern kernel name;                                                                           \
    CHECK_TIERS(name, name, NULL, NULL)

/* Calls the kernel under test with up to six integers; fails if it breaks the convention. */
#define CALL(...) call_kernel((const uint64_t[]){__VA_ARGS__},                                    \
                              sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))
#define ADDRESS(pointer) ((uint64_t)(uintptr_t)(pointer))
struct result call_kernel(const uint64_t *arguments, size_t count);

/* For a kernel that promises more than the convention: checks the last call. */
void expect_only_rax_and_rcx_changed(void);

/* An argument of so many bits, with junk in the rest of its register. */
uint64_t narrow(uint32_t value, unsigned bits);

/* Names the case at hand for any failure: the strings are labels of the numbers. */
void describe(const char *first, uint64_t a, const char *second, uint64_t b);
void expect(const char *what, uint64_t actual, uint64_t expected);

uint64_t random_bits(void);
size_t random_below(size_t limit);

/* One byte in `rarity` comes from `telling`, and the others are any but those. */
void random_fill(uint8_t *start, size_t size, const char *telling, size_t rarity);

/* Memory between two pages that fault on any access. */
struct arena {
    uint8_t *start, *end;
};

struct arena arena_make(size_t size);

/*
 * Where `size` bytes lie in an arena so that `margin` bytes, and then `gap` more, part
 * them from a guard page. Placements below VECTOR are gaps before the upper guard, and
 * the rest gaps after the lower, so every alignment meets each guard.
 */
enum { PLACEMENTS = 2 * VECTOR };
uint8_t *arena_place(struct arena arena, size_t size, size_t margin, unsigned placement);

/* Memory aligned to VECTOR that ends at a guard page, or as near as that allows. */
void *guarded(size_t size);

extern enum tier tier;

/* Emulators are slow, so a check runs only one in `thrift` of its cases there. */
extern unsigned thrift;
#define SKIP_IF_THRIFTY() if (random_below(thrift) != 0) continue

#endif
