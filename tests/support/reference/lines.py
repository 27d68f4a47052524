"""Plain lines and system logs become rows, by docs/dialects.md and docs/logs.md."""

import re
from itertools import islice

from .logs import ROW
from .rows import Dialect, Row, line_at

SYSLOG_COLUMNS = b"time host program pid message".split()
DATE = rb"(?:\d{4}-[01]\d-[0-3]\d[T ]|[A-\xff][A-\xff.]{2,11} [ 0-3]?\d )"
STAMPED = re.compile(rb"(?s)(%s[0-2]\d:[0-5]\d:[0-6]\d[+-:]{0,16}Z?) +([^ ]+) ?(.*)" % DATE)
PRIORITY = re.compile(rb"(?:<\d{1,3}>(1 )?)?")
DATA = rb'-|(?:\[(?:[^]"]|"(?:[^"\\]|\\.)*")*\])+'
RFC_5424 = re.compile(rb"(?s)%s *[^ ]* ?(?:(?:%s)(?: |\Z))?(?:\xef\xbb\xbf)*(.*)"
                      % (rb" *([^ ]*)" * 3, DATA))
PID = rb"\[(\d{1,15})\]"
NAME = rb"(?!\[)(?=[^[:]{1,48}\[)"
TAGS = [re.compile(rb"(?s)%s(?: |\Z)(.*)" % form) for form in (
    rb"([^ ]*?)(?:%s)?:" % PID, NAME + rb"([^ [:]+)" + PID, NAME + rb"([^[:]+)(?<! )%s:" % PID)]
ASIDE = re.compile(rb"(?s)|[ \t].*|-- .* --")
LEVEL = re.compile(rb"(?s)(TRAC|DEBU|INFO|NOTI|WARN|ERRO|CRIT|FATA).{0,4}")


class Lines(Dialect):
    def split(self, data, start):
        line, after = line_at(data, start)
        fields = [] if self.is_comment(line, 0) else [line]
        return Row(fields, len(line), after, raw=line, start=start, least_width=len(fields))


def cut(line):
    """The columns of a system log's line, or None."""
    priority = PRIORITY.match(line)
    stamped = STAMPED.fullmatch(line, priority.end())
    if not stamped:
        return None
    time, host, rest = stamped.groups()
    if priority[1]:
        *parts, message = RFC_5424.match(line, stamped.end(1)).groups()
        return [time, *(b"" if part == b"-" else part for part in parts), message]
    if host.endswith(b":"):
        host, rest = b"", line[stamped.start(2):]
    tag = next(filter(None, (form.fullmatch(rest) for form in TAGS)), None)
    return [time, host, *(tag.groups(b"") if tag else (b"", b"", rest))]


def is_telling(time, host, program, pid, _):
    if b"," in time:
        return False
    if time[:1].isdigit() and (b" " in time or not host) and not pid:
        return False
    return program and not (LEVEL.fullmatch(host) or re.search(rb'[\t",;=[|]', host))


def is_syslog(preview):
    for found in islice(ROW.finditer(preview), 16):
        columns = cut(found[1])
        if is_telling(*columns) if columns else found[1] == b"-- No entries --":
            return True
        if not (columns or ASIDE.fullmatch(found[1])):
            break
    return False


class Syslog(Dialect):
    blanks = b"\t"

    def next_line(self, data, start):
        return ROW.match(data, start).end()

    def split_fields(self, data, start):
        found = ROW.match(data, start)
        line, size = found[1], found.end(1) - start
        if self.is_comment(line, 0) or ASIDE.fullmatch(line):
            return Row([], size, found.end())
        columns = cut(line)
        return Row(columns or [], size, found.end(), stray_text=not columns, least_width=5)
