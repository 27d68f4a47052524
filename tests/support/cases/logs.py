"""Web logs: each part of a line is usual, or now and then one of its odd forms."""

from reference.logs import COLUMNS, MONTHS

from .generate import Case, chance, digits, join_lines
from .untidy import line_ends, sometimes

HOSTS = [b"::1", b'"h"', b"#", b"", b"\th", b"-", b"1.2.3.4, 10.0.0.1", b"1.2.3.4,10.0.0.1",
         b"unknown, ::1,  a", b"2001:db8:85a3:8d3:1319:8a2e:370:7348", b"\xef\xbb\xbfh",
         b"\0\0\0h", b"a[1]"]
USERS = [[b"Ann Lee"], [b'""'], [b'"a b"'], [b"[x]"], [b""], [], [b"- x"], [b"a,"]]
TIMES = [b"2026-02-30T09:00:00Z", b"01/Jam/2026:00:00:00 +0000", b"31/Feb/2026:00:00:00 +0000",
         b"1772532001", b"Tue Mar  3 10:00:01 CET 2026", b"03/04/2026 10:00 +0100", b"9:30 PM",
         b"2026-03-03 24:00:00", b"12"]
REQUESTS = [b"-", b"", b"GET /", b"GET /a b?c d HTTP/1.1", rb"\x16\x03 \x01 z", b"GET  HTTP/1.1",
            rb'GET /a\" 500 1 HTTP/1.1', rb"GET /\\ x\\", b'GET /"" HTTP/1.1', b"GET / HTTP/1.1 ",
            b"GET ? " + b"y" * 40, b"G" * 40 + b" / H", b"GET /" + b"x" * 150 + b"?q HTTP/2"]
SIZES = [b'"-"', b"--", b"1.5", b"-1", b"0" * 27, b'"7"']
TAILS = [b'"-"', b'""', b'"a (b; c) d"', rb'"a\" b"', b'"a"b"', b'"a"" b"', b"0.003", b"-",
         b'"0.5"', b'rt="1"', b"", b"x\ty", b"12", b"5.000, 0.100", b"3.000 : 0.100", b":", b"a,",
         b"up=1", b'" a']


def usual_time(rng, _):
    return b"%02d/%s/2026:%02d:00:59 %s" % (rng.randint(1, 28), rng.choice(MONTHS),
                                            rng.randrange(24), rng.choice([b"+0100", b"-0930"]))


def iso_time(rng, ending):
    clock = rng.choice([9] * 30 + [23]), rng.randrange(60), rng.randrange(60)
    return b"2026-02-28T%02d:%02d:%02d" % clock + ending.replace(b"F", b"%03d" % rng.randrange(999))


def log_line(rng, oddness, style):
    def usually(usual, others):
        return rng.choice(others) if chance(rng, oddness) else usual
    vhost, make_time, ending, tail = style
    time = usually(make_time(rng, ending),
                   [usual_time(rng, b""), iso_time(rng, b"Z"), *TIMES,
                    b"2026-02-28T09:60:00" + ending.replace(b"F", b"000")])
    request = b"%s /%d%s HTTP/1.1" % (rng.choice([b"GET", b"POST"]), rng.randrange(4),
                                      rng.choice([b"", b"?", b"?a=1?"]))
    fields = [*usually(vhost, [[], [b"shop"], [b"127.0.1.1:80"], [b"a", b"b"]]),
              usually(b"10.0.0.%d" % rng.randrange(3), HOSTS),
              usually(b"-", [b"id", b'"i j"', b""]),
              *usually([b"-"], USERS),
              b"[%s]" % time, b'"%s"' % usually(request, REQUESTS),
              usually(b"200", [b"404", b'"304"', b"-", b"20", b"2000", b"shop 200"]),
              usually(rng.choice([b"-", digits(rng, 6)]), SIZES),
              *usually(tail, [rng.choices(TAILS, k=rng.choice([0, 1, 3, 12]))])]
    line = b"".join(field + usually(b" ", [b" "] * 4 + [b"  "]) for field in fields)[:-1]
    cut = line[:rng.randint(line.index(b"]"), len(line))]
    return usually(line, [line] * 5 + [cut, line[:9], b" \t", cut + b"\0" * 70 + line])


def log_case(rng):
    def column():
        return rng.choice([rng.choice([*COLUMNS, b"vhost"]).decode()] * 3
                          + [str(rng.randint(1, 16)), "-1", str(-rng.randint(1, 5))])
    options = ["-k", ",".join(column() for _ in range(rng.choice([1, 2, 4]))), "-f", "tsv"]
    options += rng.choice([["-v", "bytes"], ["-a", "count"], ["-v", "-1", "--skip-missing"],
                           ["-a", f"sum:bytes,distinct:{column()}"]])
    first = rng.randrange(3000)
    case = Case(options + sometimes(rng, {"--log": 0.6, "--skip-bad": 0.8, "--comment=#": 0.2,
                                          "--zone=UTC": 0.2,
                                          f"--range={first}:{first + rng.randrange(9000)}": 0.15}))
    style = (rng.choice([[], [], [b"shop.example:443"]]),
             rng.choice([usual_time, usual_time, iso_time]),
             rng.choice([b"+01:00", b".FZ", b"", b" -0930", b" CEST"]),
             rng.choice([[], [b"0.25"], [b'"-"', b'"a (b; c) d"'], [b'"-"', b'"e"', b"0.25"],
                         [b"7", b'"-"', b'"e"'], [b'"shop"', b'"-"', b'"e/1"', b"0.25"]]))
    oddness = rng.choice([0, 0.01, 0.2])
    lines = [log_line(rng, oddness, style) for _ in range(rng.choice([1, 8, 400]))]
    case.add_file(join_lines(rng, lines, line_ends(rng)))
    return case


KINDS = {"logs": log_case}
