/* The kernels of simd/members.inc, against parsers that go a byte at a time. */

#include "check.h"
#include "layouts.h"

#include <ctype.h>

extern kernel members_index_json_avx2, members_index_json_avx512, members_index_logfmt_avx2,
    members_index_logfmt_avx512, members_find_avx2, members_find_avx512, members_element_avx2,
    members_element_avx512;

enum { MOST_TEXT = MEMBERS_WIDEST + 4000, ROWS = TEXTS_AT_MOST + TEXTS_SPARE };

struct list {
    const uint8_t *starts[ROWS];
    uint32_t sizes[ROWS];
};

struct query {
    const char *name;
    uint64_t size, level;
    struct list *parents, *found;
};

/* A member has a name, and an element a number in place of the name's size. */
struct value {
    size_t row, level, size;
    const uint8_t *name, *start, *end;
};

static const char *const names[] = {"a", "ab", "aab", "acb", "a.b", "a\\nb", "\\u0061",
                                    "a0123456789012345678901234567890123456789b"};
static const char *const blanks[] = {" ", " ", "\t", "  "};
static struct value values[MOST_TEXT];
static size_t value_count, row;
static bool odd[ROWS], is_json, passes;
static const uint8_t *at;
static uint8_t made[2 * MOST_TEXT], *made_end;

#define ANY(texts) (texts)[random_below(sizeof(texts) / sizeof(*(texts)))]

static void put(const char *text)
{
    for (; *text && made_end < made + sizeof made; text++)
        *made_end++ = (uint8_t)*text;
}

static void put_string(void)
{
    static const char *const pieces[] = {"a", "text of some length", " ", ",:{}[]=", "\\\"", "\\\\", "\\n",
                                         "\\u00eF", "\xc3\xa9", "\\\\\\\\\\\\", " a=1"};

    put("\"");
    for (size_t left = random_below(random_below(3000) ? 5 : 2500); left; left--)
        put(ANY(pieces));
    put("\"");
}

static void put_value(size_t depth)
{
    static const char *const words[] = {"0", "-0.5", "12", "3.25", "1e5", "true", "null", "01", "1.", ".5",
                                        "-", "1.2.3", "123456789012345678", "x"};
    size_t kind = random_below(depth ? is_json && depth < 5 ? 6 : 4 : 1) + (depth ? 0 : 4);

    put(is_json && !random_below(8) ? ANY(blanks) : "");
    if (is_json && depth && !random_below(300)) {
        size_t levels = 10 + random_below(8);

        for (size_t i = 0; i < 2 * levels; i++)
            put(i < levels ? "[" : "]");
    } else if (kind < 2) {
        put_string();
    } else if (kind < 4) {
        put(is_json || random_below(8) ? ANY(words) : "");
    } else {
        put(!is_json ? "" : kind == 4 ? "{" : "[");
        for (size_t left = random_below(4); left; left--) {
            if (kind == 4) {
                put(is_json ? "\"" : "");
                put(ANY(names));
                put(!is_json ? "=" : random_below(16) ? "\":" : "\" \t:");
            }
            put_value(depth + 1);
            put(left == 1 ? "" : is_json ? "," : " ");
        }
        put(!is_json ? "" : kind == 4 ? "}" : "]");
    }
    put(is_json && !random_below(8) ? ANY(blanks) : "");
}

static size_t make_text(void)
{
    static const char damage[] = "\"\\{}[]:,= \t\r\n\1u\xef";
    static const char *const fronts[] = {"", "", "web | ", "\"a b\" ", "a "};
    size_t size = 1 + random_below(random_below(4) ? 2000 : MOST_TEXT), rarity = 1 + random_below(20);

    for (made_end = made; made_end < made + size;) {
        uint8_t *line = made_end;

        put(passes ? ANY(fronts) : "");
        put_value(0);
        if (made_end > line && !random_below(rarity))
            line[random_below((size_t)(made_end - line))] = (uint8_t)damage[random_below(sizeof damage)];
        put(random_below(8) ? "\n" : "\r\n");
    }
    return size;
}

static void pass_spaces(void)
{
    while (*at == ' ' || *at == '\t' || *at == '\r')
        at++;
}

static bool read_string(void)
{
    for (at++; *at != '"'; at++) {
        if (*at == '\\' && *++at == 'u' && is_json &&
            !(isxdigit(at[1]) && isxdigit(at[2]) && isxdigit(at[3]) && isxdigit(at[4])))
            return false;
        if (*at == '\n' || *at == '\t')
            return false;
    }
    at++;
    return true;
}

static bool has_unknown_escape(const uint8_t *start, const uint8_t *end)
{
    for (; start < end; start++)
        if (*start == '\\' && !strchr("\"\\/bfnrtu", *++start))
            return true;
    return false;
}

static bool read_json(size_t level, const uint8_t *name, size_t size)
{
    pass_spaces();
    const uint8_t *start = at;

    if (*at == '"') {
        if (!read_string() || has_unknown_escape(start, at))
            return false;
    } else if (*at == '{' || *at == '[') {
        at++;
        pass_spaces();
        for (size_t number = 0; number ? *at == ',' && at++ : *at != *start + 2; number++) {
            const uint8_t *inner = NULL;
            size_t inner_size = number;

            if (*start == '{') {
                pass_spaces();
                inner = at + 1;
                if (*at != '"' || !read_string())
                    return false;
                inner_size = (size_t)(at - inner) - 1;
                pass_spaces();
                if (has_unknown_escape(inner, inner + inner_size) || *at++ != ':' ||
                    (inner_size > MEMBERS_NAME && memchr(inner, '\\', inner_size)))
                    return false;
            }
            if (!read_json(level + 1, inner, inner_size))
                return false;
        }
        if (level == MEMBERS_DEEPEST || *at++ != *start + 2)
            return false;
    } else {
        while (*at > ' ' && !strchr("\"\\{}[]:,", *at))
            at++;
    }
    values[value_count++] = (struct value){row, level, size, name, start, at};
    bool is_there = at > start;

    pass_spaces();
    return is_there;
}

static bool read_logfmt(void)
{
    size_t before = value_count;

    for (pass_spaces(); *at != '\n'; pass_spaces()) {
        const uint8_t *name = at, *start = at;

        while (*start > ' ' && !strchr("\"\\=", *start))
            start++;
        bool is_pair = *start == '=' && start > name;

        at = start += is_pair;
        if (!is_pair && (!passes || (*at > ' ' && (at > name || *at != '"'))))
            return false;
        if (*at == '"') {
            if (!read_string())
                return false;
        } else {
            while (*at > ' ' && *at != '"' && *at != '\\')
                at++;
        }
        if (*at > ' ')
            return false;
        if (is_pair)
            values[value_count++] = (struct value){row, 0, (size_t)(start - name) - 1, name, start, at};
    }
    return value_count > before;
}

static bool is_ordinary(const uint8_t *start, const uint8_t *end)
{
    for (at = start; at < end; at++)
        if (*at < ' ' && *at != '\t' && (*at != '\r' || at + 1 < end))
            return false;
    at = start;
    if (!is_json)
        return *at != 0xef && read_logfmt();
    while (passes && *at != '{' && at < end)
        at++;
    pass_spaces();
    return *at == '{' && read_json(0, NULL, 0) && at == end;
}

/* Whether a value must be among the doubts (1), must not (0), or may (2). */
static int doubt_of(const uint8_t *start, const uint8_t *end)
{
    size_t size = (size_t)(end - start);

    if (*start == '"')
        return memchr(start, '\\', size) != NULL;
    if (!is_json)
        return size >= 4 && !memcmp(start, "null", 4);
    if (*start == '{' || *start == '[')
        return 0;
    const uint8_t *first = start + (*start == '-'), *cursor = first;

    while (isdigit(*cursor))
        cursor++;
    if (cursor == first || (*first == '0' && cursor > first + 1))
        return 1;
    if (*cursor == '.' && isdigit(cursor[1]))
        for (cursor++; isdigit(*cursor);)
            cursor++;
    return cursor != end ? 1 : size > 15 ? 2 : 0;
}

/* Runs a search in both ways. It is the kernel under test if `routine` is NULL. */
static void search(uint8_t *index, struct query query, kernel *routine)
{
    const uint8_t *text = *FIELD(const uint8_t *, index, member_index_text);
    const struct value *wanted[ROWS] = {0};
    bool is_doubted[ROWS] = {0}, has_any = false;

    for (size_t i = 0; i < ROWS; i++)
        query.found->starts[i] = text, query.found->sizes[i] = 0;
    for (const struct value *value = values; value < values + value_count; value++) {
        size_t i = value->row;

        if (value->level != query.level || odd[i] || !value->name != !query.name)
            continue;
        if (query.parents && (size_t)(value->start - query.parents->starts[i]) >= query.parents->sizes[i])
            continue;
        if (query.name && (value->size < query.size || memcmp(value->name, query.name, query.size)))
            continue;
        if (value->size == query.size)
            odd[i] = wanted[i], wanted[i] = value, has_any = query.name;
    }
    *FIELD(uint64_t, index, member_index_doubt_count) = 0;
    uint64_t result = routine ? ((uint64_t(*)(void *, void *))routine)(index, &query)
                              : CALL(ADDRESS(index), ADDRESS(&query)).rax;

    if (has_any)
        expect("whether there is any", result, 1);
    for (size_t i = 0; i < *FIELD(uint64_t, index, member_index_doubt_count); i++)
        is_doubted[index[member_index_doubts + i]] = true;
    for (size_t i = *FIELD(uint64_t, index, member_index_first); i < row; i++) {
        const struct value *value = wanted[i];

        expect("odd after a search", index[member_index_odd + i], odd[i]);
        if (odd[i])
            continue;
        size_t quotes = value && *value->start == '"';
        int doubt = value ? doubt_of(value->start, value->end) : 0;

        expect("the start", ADDRESS(query.found->starts[i]), ADDRESS(value ? value->start + quotes : text));
        expect("the size", query.found->sizes[i], value ? (size_t)(value->end - value->start) - 2 * quotes : 0);
        if (doubt < 2)
            expect("the doubt", is_doubted[i], (uint64_t)doubt);
    }
}

/* Each name with an escape, in a row that is not odd, must be listed once. */
static void check_escaped(uint8_t *index)
{
    const uint8_t *text = *FIELD(const uint8_t *, index, member_index_text);
    const uint32_t *listed = FIELD(uint32_t, index, member_index_escaped);

    for (const struct value *value = values; value < values + value_count; value++) {
        size_t count = 0;

        if (odd[value->row] || !value->name || !memchr(value->name, '\\', value->size))
            continue;
        for (size_t i = 0; i < *FIELD(uint64_t, index, member_index_escaped_count); i++)
            count += listed[2 * i + 1] == value->size && !memcmp(text + listed[2 * i], value->name, value->size);
        expect("the entries of a name with an escape", count, 1);
    }
}

enum subject { INDEX_JSON, INDEX_LOGFMT, FIND, ELEMENT };

static void check_members(enum subject subject)
{
    static kernel *const routines[][3] = {
        {NULL, members_index_json_avx2, members_index_json_avx512},
        {NULL, members_index_logfmt_avx2, members_index_logfmt_avx512},
        {NULL, members_find_avx2, members_find_avx512}};
    static struct list rows, outer, inner;
    struct arena arena = arena_make(MOST_TEXT + MEMBERS_PADDING + VECTOR);
    uint8_t *index = guarded(member_index_size);

    random_fill(index, member_index_size, "\xff", 2);
    for (unsigned round = 0; round < 4 * PLACEMENTS; round++) {
        SKIP_IF_THRIFTY();
        is_json = subject == FIND ? random_below(2) : subject != INDEX_LOGFMT;
        passes = !random_below(4);
        size_t size = make_text(), first = random_below(MEMBERS_ROWS);
        uint8_t *text = arena_place(arena, size + MEMBERS_PADDING, 0, round % PLACEMENTS);
        const uint8_t *line = text, *base = text - ADDRESS(text) % VECTOR, *reach = base, *limit = text + size;

        describe("round", round, "size", size);
        memcpy(text, made, size + MEMBERS_PADDING);
        *FIELD(uint8_t *, index, member_index_text) = text;
        *FIELD(uint64_t, index, member_index_first) = first;
        *FIELD(uint64_t, index, member_index_passes) = -(uint64_t)passes;
        *FIELD(struct list *, index, member_index_rows) = &rows;
        random_fill(index + member_index_endings, 16, "\x80", 2);
        for (size_t i = 0; i < 16; i++)
            index[member_index_endings + i] &= i == ('a' & 15) || i == ('b' & 15) ? 0 : 0x80;
        struct result result = subject < FIND
            ? CALL(ADDRESS(index), size)
            : ((struct result(*)(void *, size_t))routines[!is_json][tier])(index, size);

        for (value_count = 0, row = first; row == first && reach < limit && reach < base + MEMBERS_WIDEST;) {
            reach = limit - reach > MEMBERS_WINDOW ? reach + MEMBERS_WINDOW : limit;
            for (const uint8_t *end; row < MEMBERS_ROWS && (end = memchr(line, '\n', (size_t)(reach - line)));
                 line = end + 1, row++) {
                expect("a line's start", ADDRESS(rows.starts[row]), ADDRESS(line));
                odd[row] = !is_ordinary(line, end);
                expect("odd", index[member_index_odd + row], odd[row]);
            }
        }
        expect("the last row", result.rax, row);
        expect("the end", result.rdx, ADDRESS(row == first ? reach : line));
        if (row != first)
            check_escaped(index);
        if (row == first || subject < FIND)
            continue;

        char name[MEMBERS_NAME] = {0};

        strcpy(name, ANY(names));
        search(index, (struct query){name, strlen(name), is_json, NULL, &outer},
               subject == FIND ? NULL : routines[FIND][tier]);
        strcpy(name, ANY(names));
        if (subject == ELEMENT)
            search(index, (struct query){NULL, random_below(3), 2, &outer, &inner}, NULL);
        else if (is_json)
            search(index, (struct query){name, strlen(name), 2, &outer, &inner}, NULL);
    }
}

CHECK_TIERS(members_index_json, NULL, members_index_json_avx2, members_index_json_avx512)
{
    check_members(INDEX_JSON);
}

CHECK_TIERS(members_index_logfmt, NULL, members_index_logfmt_avx2, members_index_logfmt_avx512)
{
    check_members(INDEX_LOGFMT);
}

CHECK_TIERS(members_find, NULL, members_find_avx2, members_find_avx512)
{
    check_members(FIND);
}

CHECK_TIERS(members_element, NULL, members_element_avx2, members_element_avx512)
{
    check_members(ELEMENT);
}
