"""The lines of a web log become rows, by docs/logs.md."""

import re
from itertools import islice, takewhile

from . import times
from .clocks import Stamp
from .columns import UNNUMBERED
from .rows import Dialect, Row

COLUMNS = b"host ident user time zone method path query protocol status bytes referer agent".split()
MONTHS = b"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
ROW = re.compile(rb"(?:\xef\xbb\xbf)*([^\r\n\0]*)(\r\n|\r|\n|\0+|\Z)")
BRACKETS = re.compile(rb'(?<= )(?=\[([^]]{0,64})\]( +"))')
USUAL_TIME = re.compile(rb"([0-3]\d)/(%s)/(\d{4}):([0-2]\d:[0-5]\d:[0-6]\d) ([+-]\d{4})"
                        % b"|".join(MONTHS))
QUOTED = rb'"((?:\\.|\\\Z|""|"(?! |\Z)|[^"\\])*)"?'
WORD = re.compile(rb" *(?:%s|([^ ]+))" % QUOTED)
FIELD = re.compile(rb' *(?:%s|([^ ]+(?:(?:(?<=,) +| +: +)[^ "=][^ =]*(?![^ ]))*))' % QUOTED)
MOST_BEFORE_REFERER = 16
REFERER = re.compile(rb"(?s).?|[^:]*://.*")
AGENT = re.compile(rb"[^/]+/\d")
ADDRESS = re.compile(rb".*,|[0-9a-f,]*[.:][0-9a-f.:,]*", re.IGNORECASE)


def stamp_of(text, offset):
    stamp = Stamp(text)
    stamp.offset = offset
    return stamp


def zone_of(text):
    """As it was written, up to any space."""
    text = text.decode("latin-1").strip(" ")
    date = next(filter(None, (form.match(text) for form in times.DATES)))
    clock = times.AFTER_DATE.fullmatch(text, date.end())
    return text[max(clock.start("sign"), clock.start("zone")):].split(" ")[0].encode()


def read_time(text):
    """The columns time and zone, or None."""
    if usual := USUAL_TIME.fullmatch(text):
        day, month, year, clock, zone = usual.groups()
        iso = b"%s-%02d-%sT%s" % (year, MONTHS.index(month) + 1, day, clock)
        return [stamp_of(iso, zone), zone]
    try:
        time = times.read(text)
    except times.NoTime:
        return None
    zone = offset = b"" if time.is_number or time.offset is None else zone_of(text)
    if time.orders:
        return [stamp_of(text, b""), zone]
    if time.has_offset():
        sign = b"-" if time.offset < 0 else b"+"
        offset = sign + b"%02d%02d" % divmod(abs(time.offset) // 60, 60)
    return [stamp_of(times.write(time.value, time.kind, time.grain), offset), zone]


def has_vhost(front):
    words = re.findall(b"[^ ]+", front)
    if len(words) < 3 or words[0].endswith(b",") or not (words[3:] or front.endswith(b"  ")):
        return False
    if ADDRESS.fullmatch(words[1]):
        return True
    is_plain = words[1] == b"-" and ADDRESS.fullmatch(words[0])
    return len(words) > 3 and words[2] == b"-" and not is_plain


def split_front(front):
    """Virtual host, host, ident and user, or None."""
    if front.startswith(b" ") or not (front.count(b" ") >= 3 or re.fullmatch(b"[^ ]+ - ", front)):
        return None
    vhost, front = front.split(b" ", 1) if has_vhost(front) else (b"", front)
    hosts, ident, user = re.fullmatch(b" *((?:[^ ]*, +)*[^ ]*) *([^ ]*) *(.*?) *", front).groups()
    return [vhost, hosts.partition(b",")[0], ident, user]


def split_request(request):
    """Method, path, query and protocol."""
    words = re.fullmatch(rb"([A-Za-z][^ ]*) (.+) ([^ ]+)", request)
    if not words:
        return [b"", request, b"", b""]
    path, _, query = words[2].partition(b"?")
    return [words[1], path, query, words[3]]


class Line(Row):
    """A line with a front, a stamp, and two fields after its request."""

    def __init__(self, front, time, words, tail):
        request, status, size = words
        self.vhost, *names = front
        super().__init__([*names, *time, *split_request(request), status,
                          b"0" if size == b"-" else size,
                          *(found[1] or found[2] or b"" for found in tail)], 0, 0)
        self.stray_text = not (re.fullmatch(rb"\d{3}", status) and re.fullmatch(rb"\d+|-", size))
        self.last = len(self.fields)
        # What counting from the end cannot reach.
        self.in_quotes = [number for number, found in enumerate(tail, 12) if not found[2]]
        self.named = [*range(1, 12), *{12, 13}.intersection(self.in_quotes)]
        marks = "".join("w" if found[2] else "q" for found in tail)
        self.lead = marks.find("qq", 0, MOST_BEFORE_REFERER + 1)
        self.quoted = [each[1] for each in takewhile(lambda each: not each[2], tail[self.lead:])]

    def from_end(self, number):
        return b"" if self.last + 1 + number in self.named else super().from_end(number)

    def field(self, number):
        return self.vhost if number == UNNUMBERED else super().field(number)


def split_line(line):
    """A Line, or None."""
    for stamp in BRACKETS.finditer(line):
        if time := read_time(stamp[1]):
            front = split_front(line[:stamp.start()])
            words = [*WORD.finditer(line, stamp.end(2) - 1)][:3]
            if not front or len(words) < 3:
                return None
            return Line(front, time, [word[1] or word[2] or b"" for word in words],
                        [*FIELD.finditer(line, words[2].end())])
    return None


def is_log(line):
    """Whether a file that starts with this line is a log."""
    row = split_line(ROW.match(line.lstrip(b"\0"))[1])
    return bool(row) and (row.field(2) == b"-" or not (row.stray_text or b" " in row.field(3)))


def find_referer(preview):
    """The fields before the first two quoted ones, and the quoted ones before the referer."""
    rows = [split_line(found[1]) for found in islice(ROW.finditer(preview), 64)]
    rows = [row for row in rows if row and not row.stray_text and row.lead >= 0]
    places = [place for row in rows if row.lead == rows[0].lead
              for place, (referer, agent) in enumerate(zip(row.quoted, row.quoted[1:]))
              if REFERER.fullmatch(referer) and AGENT.match(agent) and place < MOST_BEFORE_REFERER]
    return rows[0].lead if rows else 0, min(places, default=0)


class Log(Dialect):
    blanks, is_ragged = b"\t", True

    def __init__(self, options=None):
        super().__init__(options, log=True)

    def next_line(self, data, start):
        return ROW.match(data, start).end()

    def split_fields(self, data, start):
        found = ROW.match(data, start)
        line, size = found[1], found.end(1) - start
        if self.is_comment(line, 0) or not line.strip(b" \t"):
            return Row([], size, found.end())
        row = split_line(line) or Row([], 0, 0, stray_text=True)
        row.size, row.next = size, found.end()
        return row
