"""The lines of a web log become rows, by docs/logs.md."""

import re

from .clocks import Stamp
from .rows import Dialect, Row, line_at

COLUMNS = b"host ident user time zone method path query protocol status bytes referer agent".split()
MONTHS = b"Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
HEAD = re.compile(rb'([^ ]+) ([^ ]+) (.+?) \[([0-3]\d)/(%s)/(\d{4}):([0-2]\d:[0-5]\d:[0-6]\d) '
                  rb'([+-]\d{4})\] (?=")' % b"|".join(MONTHS))
QUOTED = rb'"((?:\\.|\\\Z|""|"(?! |\Z)|[^"\\])*)("?)'
FIELD = re.compile(rb" *(?:%s|([^ ]+))" % QUOTED)


def split_request(request):
    """Method, path, query and protocol."""
    words = re.fullmatch(rb"([A-Za-z][^ ]*) (.+) ([^ ]+)", request)
    if not words:
        return [b"", request, b"", b""]
    path, _, query = words[2].partition(b"?")
    return [words[1], path, query, words[3]]


def split_line(line):
    """The fields, or None if the line is not a log's."""
    head = HEAD.match(line)
    if not head:
        return None
    host, ident, user, day, month, year, clock, zone = head.groups()
    time = Stamp(b"%s-%02d-%sT%s" % (year, MONTHS.index(month) + 1, day, clock))
    time.offset = zone
    (request, closed, _), *others = FIELD.findall(line, head.end())
    rest = [quoted + bare for quoted, _, bare in others] if closed else [b"", b""]
    if len(rest) < 2:
        return None
    rest[1] = b"0" if rest[1] == b"-" else rest[1]
    return [host, ident, user, time, zone, *split_request(request), *rest]


def is_log(line):
    """Whether a file that starts with this line is a log."""
    fields = split_line(line)
    return bool(fields) and (fields[1] == b"-" or b" " not in fields[2])


class Log(Dialect):
    blanks, is_ragged = b"\t", True

    def __init__(self, options=None):
        super().__init__(options, log=True)

    def split(self, data, start):
        line, after = line_at(data, start)
        fields = [] if self.is_comment(line, 0) or not line.strip(b" \t") else split_line(line)
        if fields is None:
            return Row([], len(line), after, stray_text=True)
        return Row(fields, len(line), after, last=len(fields))
