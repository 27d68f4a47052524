/* Checks of asm/simd/keys. The twin follows the words of keys.inc. */

#include "check.h"
#include "layouts.h"

enum { MOST_LISTS = 4, JOINT = 2, SPARE_KEYS = 7 };

static uint8_t *packed, *secrets, *images, *lists[MOST_LISTS];
static struct arena edges[MOST_LISTS];

static uint64_t sum_of(const uint8_t *image, size_t size)
{
    const uint32_t *addends = FIELD(uint32_t, secrets, secrets_addends);
    uint32_t words[LONG_IMAGE / 4];
    uint64_t sum = 0;

    memcpy(words, image, size);
    for (size_t i = 0; i < size / 4; i += 2)
        sum += (uint64_t)(words[i] + addends[i]) * (words[i + 1] + addends[i + 1]);
    return sum;
}

static const uint8_t zeros[LONG_IMAGE];

static void set_up(void)
{
    packed = guarded(packed_keys_size);
    secrets = guarded(secrets_size);
    images = guarded((TEXTS_AT_MOST + SPARE_KEYS) * LONG_IMAGE);
    for (size_t i = 0; i < MOST_LISTS; i++) {
        lists[i] = guarded(text_list_size);
        edges[i] = arena_make(LONG_IMAGE + VECTOR);
    }
    random_fill(secrets, secrets_size, "x", 256);
    *FIELD(uint32_t, secrets, secrets_factor) |= 1;
    for (size_t i = 0; i < LONG_IMAGE / SHORT_IMAGE; i++)
        FIELD(uint64_t, secrets, secrets_blanks)[i] = sum_of(zeros, (i + 1) * SHORT_IMAGE);
    *FIELD(uint64_t, packed, packed_keys_secrets) = ADDRESS(secrets);
    *FIELD(uint64_t, packed, packed_keys_images) = ADDRESS(images);
}

/* Fills a list with texts that hold no NUL. The first lies against a guard page. */
static void make_texts(size_t which, size_t count, size_t longest, size_t readable)
{
    static uint8_t texts[MOST_LISTS][TEXTS_AT_MOST][IMAGE_HEAD + LONG_IMAGE];

    for (size_t i = 0; i < count; i++) {
        uint8_t *text = i ? texts[which][i]
                          : arena_place(edges[which], readable, 0, random_below(2) * VECTOR);

        for (size_t at = 0; at < readable; at++)
            text[at] = 1 + random_below(255);
        FIELD(uint64_t, lists[which], text_list_starts)[i] = ADDRESS(text + IMAGE_HEAD);
        FIELD(uint32_t, lists[which], text_list_sizes)[i] = random_below(longest + 1);
    }
    *FIELD(uint64_t, packed, packed_keys_count) = count;
}

static uint8_t *text_of(size_t which, size_t row)
{
    return (uint8_t *)(uintptr_t)FIELD(uint64_t, lists[which], text_list_starts)[row];
}

static void expect_keys(size_t count, size_t columns, size_t image_size)
{
    for (size_t row = 0; row < count; row++) {
        uint8_t image[LONG_IMAGE] = {0};
        size_t end = IMAGE_HEAD - JOINT;

        for (size_t which = 0; which < columns; which++) {
            size_t size = FIELD(uint32_t, lists[which], text_list_sizes)[row];

            memcpy(image + end + JOINT, text_of(which, row), size);
            end += JOINT + size;
        }
        image[0] = end - IMAGE_HEAD;
        uint64_t sum = sum_of(image, LONG_IMAGE) - sum_of(zeros, LONG_IMAGE);
        uint32_t high = (uint32_t)(sum >> 32 ^ sum) * *FIELD(uint32_t, secrets, secrets_factor);

        expect("an image's difference", memcmp(images + row * image_size, image, image_size), 0);
        expect("a hash", FIELD(uint64_t, packed, packed_keys_hashes)[row],
               (uint64_t)high << 32 | ((uint32_t)sum ^ high));
        expect("the unused bytes", FIELD(uint64_t, packed, packed_keys_unused)[row],
               end < 64 ? UINT64_MAX << end : 0);
    }
}

static size_t choose_count(unsigned round)
{
    return round % 8 ? 1 + random_below(40) : TEXTS_AT_MOST;
}

extern kernel keys_pack_sse2, keys_pack_avx2, keys_pack_short_avx2, keys_pack_short_avx512;

CHECK_TIERS(keys_pack, keys_pack_sse2, keys_pack_avx2, NULL)
{
    set_up();
    for (unsigned round = 0; round < 2000 / thrift; round++) {
        size_t count = choose_count(round), size = SHORT_IMAGE << random_below(3);

        make_texts(0, count, size - IMAGE_HEAD, size);
        describe("count", count, "size", size);
        CALL(ADDRESS(packed), ADDRESS(lists[0] + text_list_starts),
             ADDRESS(lists[0] + text_list_sizes), narrow(size, 32));
        expect_keys(count, 1, size);
    }
}

CHECK_TIERS(keys_pack_short, NULL, keys_pack_short_avx2, keys_pack_short_avx512)
{
    set_up();
    for (unsigned round = 0; round < 4000 / thrift; round++) {
        size_t count = choose_count(round), columns = 1 + random_below(MOST_LISTS);
        size_t left = SHORT_IMAGE - IMAGE_HEAD - JOINT * (columns - 1);
        bool has_nul = random_below(4) == 0;

        for (size_t which = 0; which < columns; which++) {
            size_t longest = which == columns - 1 ? left : random_below(left + 1);

            make_texts(which, count, longest, IMAGE_HEAD + SHORT_IMAGE);
            left -= longest;
        }
        if (has_nul)
            text_of(random_below(columns), random_below(count))[random_below(12)] = 0;
        describe("count", count, "columns", columns);
        uint32_t declined = CALL(ADDRESS(packed), ADDRESS(lists), columns).rax;

        expect("the verdict", declined, has_nul && columns > 1);
        if (!declined)
            expect_keys(count, columns, SHORT_IMAGE);
    }
}
