"""Plain lines, the column 0 in tables, and system logs whose parts now and then have odd forms."""

from reference.lines import SYSLOG_COLUMNS

from .generate import Case, chance, digits, join_lines
from .untidy import line_ends, sometimes

TEXTS = [b"", b" ", b"a", b" a", b"a,1", b'"a,b",2', b"k,v", b"#c", b"sep=;", b"Total,3", b"0",
         b"12.5", b"\xef\xbb\xbfa,1", b"x" * 70 + b",4", b"a\0b,5"]
STAMPS = [b"Jan  1 00:00:00", b"Feb 09 23:59:59.123456", b"Dec 3 10:00:00", b"Jan 31 23:59",
          b"f\xc3\xa9vr. 28 10:00:00", b"2026-01-31T23:59:59Z", b"2026-01-31T23:59:59+0100",
          b"2026-01-31T23:59:59.123456789+01:00", b"2026-01-31 23:59:59", b"Jan +1 00:00:00",
          b"<34>Oct 11 22:14:15", b"<165>1 2026-01-31T23:59:59.003Z", b"<1234>Jan  1 00:00:00"]
HOSTS = [b"", b"::1", b"INFO", b"level=info", b"a." * 30 + b"example", b"sshd[1]:", b"(none)"]
TAGS = [b"kernel:", b"a:b[2]:", b"launchd[1] (x[2]):", b"Web Content[33]:", b"last", b"x[]:", b":",
        b"x[y]:", b"[4]:", b"x[" + b"1" * 16 + b"]:", b"/usr/libexec/" * 4 + b"y[5]:", b"",
        b"a [6]:"]
MESSAGES = [b"", b"  ann : TTY=pts/0", b'a "b', b"x, y; z", b"7", b"up[3]: down", b"- - -",
            rb'7 - [a b="]\"" c="d"][e] up', b"- ID4 - \xef\xbb\xbfup", b"- - [a]b"]
OTHERS = [b"-- Boot 1f --", b"-- No entries --", b"--", b"      further line", b"", b"\0" * 70]


def lines_case(rng):
    options = rng.choice([["-k", "0"], ["-k", "0:2-3", "-a", "count,distinct:0"],
                          ["-k", "none", "-a", "count", "-w", "0~a"], ["-k", "none", "-v", "0"],
                          ["-k", "0,1", "-a", "count"], ["-k", "1", "-a", "count", "-w", "0!~1"]])
    first = rng.randrange(300)
    case = Case(["-f", "tsv", *options, *sometimes(rng, {
        "--from=lines": 0.2, "--from=csv": 0.1, "-t,": 0.1, "--no-header": 0.5, "--skip=1": 0.1,
        "--comment=#": 0.1, "--skip-bad": 0.5, f"--range={first}:{first * 9}": 0.15})])
    lines = rng.choices(rng.sample(TEXTS, rng.choice([2, 5, 15])), k=rng.choice([1, 8, 600]))
    case.add_file(join_lines(rng, lines, line_ends(rng)))
    return case


def syslog_line(rng, oddness, stamp, message):
    def usually(usual, others):
        return rng.choice(others) if chance(rng, oddness) else usual
    tag = rng.choice([b"sshd[%s]:" % digits(rng, 2), b"sudo:"])
    line = b" ".join([usually(stamp, STAMPS), usually(b"gate%d" % rng.randrange(2), HOSTS),
                      usually(tag, TAGS), usually(message % rng.randrange(3), MESSAGES)])
    cut = line[:rng.randrange(len(line))]
    return usually(line, [line] * 5 + [cut, cut + b"\0" * 9 + line, *OTHERS])


def syslog_case(rng):
    def column():
        return rng.choice([rng.choice(SYSLOG_COLUMNS).decode()] * 4 + [str(rng.randint(-2, 5))])
    options = ["-k", ",".join(column() for _ in range(rng.choice([1, 2, 5]))), "-f", "tsv", "-a",
               rng.choice(["count", "sum:pid", "min:time,max:time", f"distinct:{column()}"])]
    first = rng.randrange(3000)
    case = Case(options + sometimes(rng, {"--from=syslog": 0.4, "--skip-bad": 0.8,
                                          "--comment=J": 0.05, "--zone=UTC": 0.1,
                                          f"--range={first}:{first + rng.randrange(9000)}": 0.15}))
    stamp = rng.choice(STAMPS[:2] + STAMPS[5:9] + STAMPS[10:12])
    message = rng.choice([b"Failed %d"] * 4 + [b"a,%d", b'7 - [a b="%d"] up'])
    oddness = rng.choice([0, 0.01, 0.2])
    lines = [syslog_line(rng, oddness, stamp, message) for _ in range(rng.choice([1, 8, 400]))]
    case.add_file(join_lines(rng, lines, line_ends(rng)))
    return case


KINDS = {"lines": lines_case, "syslog": syslog_case}
