/*
 * kernel-check: compares the kernels of one tier with their plain twins.
 *
 * This file is the harness; each other C file holds the twins and checks of one file in
 * asm/simd. The tier is taken on trust, so a CPU that lacks it ends the run with SIGILL.
 */

#include "check.h"

#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { PAGE = 4096, GUARD = 16 * PAGE, ARGUMENTS = 6, SCRATCH = 7 };

static const char usage[] = "Usage: kernel-check sse2|avx2|avx512 [SEED [THRIFT [KERNEL]]]\n"
                            "       kernel-check --list\n";
static const char *const tier_names[TIER_COUNT] = {"sse2", "avx2", "avx512"};

static const char *const promises[] = {
    "rbx changed", "rbp changed", "r12 changed", "r13 changed", "r14 changed", "r15 changed",
    "rsp changed", "the direction flag is set", "the caller's stack changed",
    "vzeroupper is missing",
};

/* See call.asm. */
extern struct {
    kernel *routine;
    uint64_t arguments[ARGUMENTS], tier, junk;
    struct result result;
    uint64_t broken, before[SCRATCH], after[SCRATCH];
} call_current;
void call_watched(void);

enum tier tier;
unsigned thrift = 1;

static sigjmp_buf after_fault;
static struct family *families, *current;
static uint64_t seed = 1, random_state, calls;
static struct {
    const char *first, *second;
    uint64_t a, b;
} current_case;

void enlist(struct family *family)
{
    family->next = families;
    families = family;
}

static _Noreturn void fail(const char *reason)
{
    printf("%s: FAILED: %s (seed %" PRIu64 ", call %" PRIu64 ", %s %" PRIu64 ", %s %" PRIu64
           ")\n", current->names[tier], reason, seed, calls, current_case.first,
           current_case.a, current_case.second, current_case.b);
    exit(1);
}

static void on_fault(int number)
{
    siglongjmp(after_fault, number);
}

void describe(const char *first, uint64_t a, const char *second, uint64_t b)
{
    current_case.first = first;
    current_case.a = a;
    current_case.second = second;
    current_case.b = b;
}

void expect(const char *what, uint64_t actual, uint64_t expected)
{
    char reason[200];

    if (actual == expected)
        return;
    snprintf(reason, sizeof reason, "%s is %" PRId64 ", not %" PRId64, what, (int64_t)actual,
             (int64_t)expected);
    fail(reason);
}

struct result call_kernel(const uint64_t *arguments, size_t count)
{
    call_current.routine = current->tiers[tier];
    call_current.tier = tier;
    call_current.junk = random_bits();
    for (size_t i = 0; i < ARGUMENTS; i++)
        call_current.arguments[i] = i < count ? arguments[i] : call_current.junk;
    calls++;
    call_watched();
    if (call_current.broken)
        fail(promises[__builtin_ctzll(call_current.broken)]);
    return call_current.result;
}

void expect_only_rax_and_rcx_changed(void)
{
    if (memcmp(call_current.before, call_current.after, sizeof call_current.after) != 0)
        fail("a register other than rax and rcx changed");
}

uint64_t narrow(uint32_t value, unsigned bits)
{
    return random_bits() << bits | value;
}

/* A counter, mixed by folding its product with itself. */
uint64_t random_bits(void)
{
    random_state += 0x9e3779b97f4a7c15;
    unsigned __int128 product = random_state;

    product *= random_state ^ 0xd1342543de82ef95;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

size_t random_below(size_t limit)
{
    return (unsigned __int128)random_bits() * limit >> 64;
}

void random_fill(uint8_t *start, size_t size, const char *telling, size_t rarity)
{
    size_t choices = strlen(telling);
    uint8_t is_telling[256] = {0};

    for (size_t i = 0; i < choices; i++)
        is_telling[(uint8_t)telling[i]] = 1;
    for (size_t i = 0; i < size; i++) {
        uint64_t bits = random_bits();
        uint8_t byte = bits;

        if ((bits >> 32) * rarity >> 32 == 0)
            byte = telling[(bits >> 8 & 0xffff) * choices >> 16];
        else if (is_telling[byte])
            byte ^= 0x80;
        start[i] = byte;
    }
}

struct arena arena_make(size_t size)
{
    size = (size + PAGE - 1) / PAGE * PAGE;
    uint8_t *pages = mmap(NULL, size + 2 * GUARD, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (pages == MAP_FAILED || mprotect(pages + GUARD, size, PROT_READ | PROT_WRITE) != 0)
        fail("no memory");
    return (struct arena){pages + GUARD, pages + GUARD + size};
}

uint8_t *arena_place(struct arena arena, size_t size, size_t margin, unsigned placement)
{
    size_t distance = margin + placement % VECTOR;

    return placement < VECTOR ? arena.end - distance - size : arena.start + distance;
}

void *guarded(size_t size)
{
    return arena_make(size).end - (size + VECTOR - 1) / VECTOR * VECTOR;
}

static void list_kernels(void)
{
    for (current = families; current; current = current->next)
        for (tier = 0; tier < TIER_COUNT; tier++)
            if (current->tiers[tier])
                puts(current->names[tier]);
}

static void check_kernels(const char *only)
{
    switch (sigsetjmp(after_fault, 1)) {
    case 0:
        break;
    case SIGILL:
        fail("illegal instruction");
    default:
        fail("access outside its memory");
    }
    signal(SIGSEGV, on_fault);
    signal(SIGBUS, on_fault);
    signal(SIGILL, on_fault);
    for (current = families; current; current = current->next) {
        if (!current->tiers[tier] || (only && strcmp(only, current->names[tier]) != 0))
            continue;
        random_state = seed;
        calls = 0;
        describe("before case", 0, "of", 0);
        current->check();
        if (calls == 0)
            fail("its check never calls it");
        printf("%s: ok, %" PRIu64 " calls\n", current->names[tier], calls);
    }
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        list_kernels();
        return 0;
    }
    while (argc > 1 && tier < TIER_COUNT && strcmp(argv[1], tier_names[tier]) != 0)
        tier++;
    if (argc > 2)
        seed = strtoull(argv[2], NULL, 10);
    if (argc > 3)
        thrift = strtoul(argv[3], NULL, 10);
    if (argc < 2 || argc > 5 || tier == TIER_COUNT || thrift == 0) {
        fputs(usage, stderr);
        return 1;
    }
    check_kernels(argc > 4 ? argv[4] : NULL);
    return 0;
}
