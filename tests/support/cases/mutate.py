"""Damage to files and command lines. Most of it is by pieces that mean something to a parser."""

import re

from reference import partials
from reference.options import LETTERS, SWITCHES, WITH_VALUE

from .generate import FORMATS, chance, number

# The neighbours of digits and separators are here because vector code tests ranges of bytes.
PIECES = [bytes([byte]) for byte in b';;,,\n\n\r\t|"" ..--+0019eE#/:<\\\0\x0b\x80\xb0\xbb\xff'] + [
    b"\r\n", b'""', b'",', b',"', b";;", b"\n\n", b"NA", b"sep=;\n", b"\xef\xbb\xbf", b"\\x00",
    b"1,234", b"e-18", b"e19", b"e99999999999999999999", b"9" * 19, b"0" * 18 + b"5", b"x" * 64,
    b"*", b"*2"]
OPTION_VALUES = ["", " ", "0", "1", "2", "3", "02", "100", "101", "-1", "1,2", "2,", "1K", "1k:",
                 ":", "5:90", "9:3", "8388608T", str(2**63 - 1), str(2**63), str(2**64), "none",
                 "col 1", " Col 0 ,1", "tab", "space", "\\t", ",", ";", '"', "a", "-", ".", "\n",
                 "é", "auto", "read", "sse", "av", "t", ",".join(["1"] * 32), *FORMATS,
                 "-2", "-0", "1:1-2", "2:2-", "1:-1", "1:-", "1:0-2", "1:3-2", "c_1,c_0", "2,2",
                 "count", "sum,count:1", "p50", "p100.1", "p5.", "distinct:-1", "mean:", "sd,",
                 "2>1", "1=a", "1 != ", "2==1", "1!~a", "=1", "2<=-1e1", "c_1_sum", "MIN",
                 "share", "share:2", "n=count", "=sum", "a=b=sum:2", "n=count,N=max", "key=min",
                 "count>1", "sum<=1.5e0 or min != -2", "max=1 and", "mean>.", "max>2026-01", "key1"]


def nudge(rng, digits):
    return b"%0*d" % (len(digits), abs(int(digits) + rng.choice([-1, 1])))


def mutate_bytes(rng, data):
    at = rng.choice([rng.randint(0, len(data))] * 3 + [rng.randint(0, min(len(data), 30))])
    if chance(rng, 0.4):
        # The last bytes of a line hold the value, whose every byte is checked.
        line_end = data.find(b"\n", at)
        at = max(0, line_end - rng.randint(0, 6)) if line_end >= 0 else at
    before, after = data[:at], data[at:]
    other = rng.randint(0, len(data))
    return rng.choice([
        lambda: before + rng.choice(PIECES) + after,
        lambda: before + rng.choice(PIECES) + after[1:],
        lambda: before + rng.choice(PIECES) + after[1:],
        lambda: before + bytes([rng.randrange(256)]) + after[1:],
        lambda: before + bytes(byte ^ 1 << rng.randrange(8) for byte in after[:1]) + after[1:],
        lambda: before + after[rng.choice([1, 1, 2, 9]):],
        lambda: before + data[other:other + rng.randint(1, 80)] + after,
        lambda: before + after[:1] * rng.choice([1, 15, 63, 300]) + after,
        lambda: before + re.sub(rb"-?[\d.]+", lambda _: number(rng), after, count=1),
        lambda: before + re.sub(rb"\d", b"%d" % rng.randrange(10), after, count=1),
        lambda: before + re.sub(rb"\d+", lambda found: nudge(rng, found[0]), after, count=1),
        lambda: before,
    ])()


def reseal(data):
    """Make the end marks fit again, so that damage gets past the checksum."""
    return re.sub(rb"(?ms)(.*?)^end \d+ \d+\n", lambda match: partials.seal(match[1]), data)


def damage_files(rng, case, times):
    for _ in range(times):
        name = rng.choice(list(case.files))
        case.files[name] = mutate_bytes(rng, case.files[name])
        if "--merge" in case.options and chance(rng, 0.8):
            case.files[name] = reseal(case.files[name])


def random_option(rng):
    """Any option but --io, which fails where the kernel lacks a method, and --describe."""
    name = rng.choice([name for name in WITH_VALUE * 2 + SWITCHES
                       if name not in ("io", "describe")])
    value = rng.choice(OPTION_VALUES)
    letters = [letter for letter in LETTERS if LETTERS[letter] == name]
    if letters and chance(rng, 0.5):
        start, glue = "-" + rng.choice(["", "", "H"]) + letters[0], ""
    else:
        start, glue = "--" + name[:rng.choice([99, 99, rng.randint(0, len(name))])], "="
    if chance(rng, 0.9 if name in SWITCHES else 0.03):
        return [start]
    return rng.choice([[start, value], [start + glue + value]])


def damage_options(rng, case, times):
    options = case.options
    for _ in range(times):
        at = rng.randint(0, len(options))
        if at == len(options) or chance(rng, 0.6):
            options[at:at] = random_option(rng)
        elif chance(rng, 0.3):
            del options[at]
        elif chance(rng, 0.5):
            options[at] = rng.choice(OPTION_VALUES)
        else:
            changed = mutate_bytes(rng, options[at].encode("utf-8", "surrogateescape"))
            options[at] = changed.replace(b"\0", b"").decode("utf-8", "surrogateescape")
