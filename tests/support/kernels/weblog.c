/* Checks of asm/simd/weblog. The twin follows the words of weblog.inc. */

#include "check.h"
#include "layouts.h"

#include <ctype.h>
#include <stdio.h>

enum { LONGEST = 20000 };

typedef const uint8_t *place;

struct text {
    place start, end;
    bool is_listed;
};

extern const uint8_t weblog_usual_stamp[], weblog_no_bytes[];

static const char MONTHS[] = "Jan/Feb/Mar/Apr/May/Jun/Jul/Aug/Sep/Oct/Nov/Dec/";
static const char ISO_LOWEST[] = " [2026-03-03T10:00:00.000000+01:00] \"";
static const char ISO_HIGHEST[] = " [2026-03-03T10:59:59.999999+01:00] \"";

static void *batch;
static struct text texts[WEBLOG_LISTS];

#define STAMP(member) *FIELD(uint64_t, batch, weblog_stamp + stamp_##member)

static void list(unsigned number, place start, place end)
{
    texts[number] = (struct text){start, end, true};
}

static place find(place start, place end, uint8_t byte)
{
    while (start < end && *start != byte)
        start++;
    return start;
}

static bool stamp_fits(place at, place end)
{
    bool has_month = false;

    if (at + STAMP(length) > end)
        return false;
    for (size_t i = 0; i < STAMP(length); i++)
        if (at[i] < *FIELD(uint8_t, batch, weblog_stamp + pattern_lowest + i) ||
            at[i] > *FIELD(uint8_t, batch, weblog_stamp + pattern_highest + i))
            return false;
    for (unsigned month = 0; month < 12; month++)
        has_month |= !memcmp(at + USUAL_MONTH, MONTHS + 4 * month, 4);
    return !STAMP(is_usual) || (has_month && at[USUAL_ZONE] != ',');
}

static bool split_front(place start, place stamp)
{
    struct text words[5] = {{start, start, true}};
    unsigned count = 0;

    if (find(start, stamp, ',') < stamp)
        return false;
    for (place at = start; at <= stamp; at = words[count].end + 1) {
        if (++count > 4 || *at == ' ')
            return false;
        words[count] = (struct text){at, find(at, stamp, ' '), true};
    }
    if (count == 4 && (!memcmp(words[2].start, "- ", 2) || memcmp(words[3].start, "- ", 2)))
        return false;
    texts[LIST_VHOST] = words[count - 3];
    memcpy(&texts[LOG_HOST], &words[count - 2], 3 * sizeof *words);
    return true;
}

static bool split_request(place start, place end)
{
    place first = find(start, end, ' '), last = end - 1, question;

    while (last > first && *last != ' ')
        last--;
    if (!isalpha(*start) || last <= first + 1 || last + 1 == end || first - start >= 32 || end - last > 32)
        return false;
    question = find(first + 1, last, '?');
    list(LOG_METHOD, start, first);
    list(LOG_PATH, first + 1, question);
    list(LOG_QUERY, question + (question < last), last);
    list(LOG_PROTOCOL, last + 1, end);
    return true;
}

static void split_tail(place at, place end)
{
    struct text quoted[2];

    list(LIST_TAIL, at, end);
    list(LIST_FURTHER, NULL, NULL);
    for (unsigned i = 0; i < 2; i++) {
        if (end - at < 2 || memcmp(at, " \"", 2))
            return;
        quoted[i] = (struct text){at + 2, find(at + 2, end, '"'), true};
        if (quoted[i].end == end || quoted[i].end[-1] == '\\')
            return;
        at = quoted[i].end + 1;
    }
    if (at == end || *at == ' ') {
        memcpy(&texts[LOG_REFERER], quoted, sizeof quoted);
        list(LIST_FURTHER, at, end);
    }
}

/* Fills `texts`, and tells whether the line is ordinary. */
static bool split_plainly(place start, place end, unsigned wants, uint8_t comment)
{
    place bracket = find(start, end, '['), stamp = bracket - 1, request = stamp + STAMP(length), close, after;
    unsigned spaces = 0;

    memset(texts, 0, sizeof texts);
    for (place at = start; at < bracket; at++)
        spaces += *at == ' ';
    if (*start <= ' ' || *start >= 0x80 || *start == comment || bracket - start >= 64 || spaces < 3 ||
        !stamp_fits(stamp, end))
        return false;
    close = find(request, end, '"');
    if (end - close < 7 || close[-1] == '\\' || close[1] != ' ' || !isdigit(close[2]) ||
        !isdigit(close[3]) || !isdigit(close[4]) || close[5] != ' ')
        return false;
    after = find(close + 6, end, ' ');
    list(LOG_STATUS, close + 2, close + 5);
    list(LOG_BYTES, close + 6, after);
    if (after == close + 7 && close[6] == '-')
        list(LOG_BYTES, weblog_no_bytes, weblog_no_bytes + 1);
    for (place at = texts[LOG_BYTES].start; at < texts[LOG_BYTES].end; at++)
        if (!isdigit(*at))
            return false;
    if (after == close + 6 || after - close > 32)
        return false;

    list(LIST_LINE, start, NULL);
    if (wants & WANTS_STAMP) {
        list(LOG_TIME, stamp + STAMP_TIME, stamp + STAMP_TIME + STAMP(time_size));
        list(LOG_ZONE, stamp + STAMP(zone), stamp + STAMP(zone) + STAMP(zone_size));
    }
    if (wants & WANTS_TAIL)
        split_tail(after, end);
    return (!(wants & WANTS_FRONT) || split_front(start, stamp)) &&
           (!(wants & WANTS_REQUEST) || split_request(request, close));
}

#define ANY(...) ((const char *[]){__VA_ARGS__})[random_below(sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))]

/* Writes at least `size` bytes of lines, whose parts have every length around a window's. */
static void make_lines(char *text, size_t size, bool is_usual)
{
    const char *line_end = ANY("\n", "\n", "\r\n", "\r");

    for (char *end = text + size; text < end;) {
        text += sprintf(text, "%s%0*d %s", ANY("", "", "shop:80 "), (int)random_below(1 << random_below(7)), 1,
                        ANY("- -", "- -", "- ann", "- - -", "- a b", "- ", "-"));
        text += is_usual ? sprintf(text, " [31/%.4s2026:23:59:59 %s0100] \"", MONTHS + 4 * random_below(12), ANY("+", "-"))
                         : sprintf(text, "%s", ANY(ISO_LOWEST, ISO_HIGHEST));
        text += sprintf(text, "G%.*d /%.*d%s H%.*d\" 200 ", (int)random_below(34), 0, (int)random_below(140), 0,
                        ANY("", "?", "?a?", " "), (int)random_below(34), 0);
        text += random_below(4) ? sprintf(text, "%.*d", (int)random_below(29), 0) : sprintf(text, "-");
        if (random_below(4))
            text += sprintf(text, " \"%.*d\" \"%.*d\"", (int)random_below(140), 0, (int)random_below(210), 0);
        text += sprintf(text, "%s%s", ANY("", "", " 0.5"), line_end);
    }
}

static void choose_stamp(bool is_usual)
{
    uint8_t *stamp = FIELD(uint8_t, batch, weblog_stamp);

    memcpy(stamp, weblog_usual_stamp, stamp_size);
    if (is_usual)
        return;
    memcpy(stamp + pattern_lowest, ISO_LOWEST, strlen(ISO_LOWEST));
    memcpy(stamp + pattern_highest, ISO_HIGHEST, strlen(ISO_HIGHEST));
    STAMP(length) = strlen(ISO_LOWEST);
    STAMP(time_size) = 32;
    STAMP(zone) = 28;
    STAMP(zone_size) = 6;
    STAMP(is_usual) = 0;
}

static void expect_texts(size_t row)
{
    for (unsigned number = 0; number < WEBLOG_LISTS; number++) {
        void *given = FIELD(void, batch, weblog_lists + number * text_list_size);
        struct text text = texts[number];

        if (text.is_listed)
            expect("a text's start", FIELD(uint64_t, given, text_list_starts)[row], ADDRESS(text.start));
        if (text.end)
            expect("a text's size", FIELD(uint32_t, given, text_list_sizes)[row], text.end - text.start);
    }
}

/* Returns how many lines were ordinary. */
static size_t try_lines(place start, place limit)
{
    unsigned wants = *FIELD(uint32_t, batch, weblog_wants) = random_below(16);
    uint8_t comment = *FIELD(uint32_t, batch, weblog_comment) = random_below(4) ? 0 : 's';
    struct result result = CALL(ADDRESS(start), ADDRESS(limit), ADDRESS(batch));
    size_t rows = 0, odd = 0, ends = 0;

    for (place end = start; end < limit && *end && ends < WEBLOG_LINES; end++) {
        if (*end != '\r' && *end != '\n')
            continue;
        if (split_plainly(start, end, wants, comment))
            expect_texts(rows++);
        else
            expect("an odd line", FIELD(uint64_t, batch, weblog_odd)[odd++], ADDRESS(start));
        if (!memcmp(end, "\r\n", 2))
            end++, ends++;
        start = end + 1, ends++;
    }
    expect("the ordinary lines", result.rax, rows);
    expect("the odd lines", *FIELD(uint64_t, batch, weblog_odd_count), odd);
    expect("the next line", result.rdx, ADDRESS(start));
    return rows;
}

CHECK(weblog_split)
{
    static const char telling[] = " \"[]\\-,?\r\n0/:aJ\x80";
    static char lines[LONGEST + 1000];
    struct arena arena = arena_make(LONGEST + 2 * WEBLOG_PADDING + VECTOR);
    size_t ordinary = 0, rounds = 0;

    batch = guarded(weblog_size);
    for (unsigned round = 0; round < 30000; round++) {
        size_t size = 1 + random_below(round % 20 ? 600 : LONGEST);
        uint8_t *start = arena_place(arena, size, WEBLOG_PADDING, round % PLACEMENTS);
        bool is_usual = random_below(3);

        SKIP_IF_THRIFTY();
        describe("round", round, "size", size);
        choose_stamp(is_usual);
        make_lines(lines, size + WEBLOG_PADDING, is_usual);
        random_fill(start - WEBLOG_PADDING, WEBLOG_PADDING, telling, 2);
        memcpy(start, lines, size + WEBLOG_PADDING);
        for (size_t changes = random_below(2 + size / 100); changes > 0; changes--)
            start[random_below(size)] = telling[random_below(sizeof telling)];
        if (round % 100 == 7)
            random_fill(start, size, "\r\n", 2);
        ordinary += try_lines(start, start + size);
        rounds++;
    }
    expect("whether ordinary lines were common", ordinary > rounds / 4, true);
}
