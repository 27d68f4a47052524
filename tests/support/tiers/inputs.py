"""Writes the inputs of `script` into the current folder, each NAME with the reference's
result as NAME.out. Run as a module, with tests/support on the path."""

import random
from pathlib import Path

from reference import formats
from reference.summary import ONE, Summary

ROWS = 40000
BAD_LINE = 31234
LETTERS = "abcdefghijklmnopqrstuvwxyz ABC-.,'0189éßø東京"

chance = random.Random(1)


def names(count, longest):
    def name():
        text = "".join(chance.choices(LETTERS, k=chance.randrange(longest))).encode()
        return b"N" + text[:longest - 2].decode(errors="ignore").encode() + b"x"
    return [name() for _ in range(count)]


def value(decimals, limit):
    """A number as the reference holds it, and as text."""
    number = chance.randint(-limit, limit) * ONE // 10**decimals
    return number, formats.decimal(number, decimals)


def save(name, text, result):
    Path(name).write_bytes(text)
    Path(name + ".out").write_bytes(result)


def challenge(name, keys, line_ends=(b"\n",), odd_share=0):
    """A share of the rows may be valid, but not of the shape that the kernels take."""
    summary, rows = Summary(), []
    for index in range(ROWS):
        key = chance.choice(keys)
        decimals, limit = (2, 10**6) if index and chance.random() < odd_share else (1, 999)
        number, text = value(decimals, limit)
        summary.add((key,), number, decimals)
        rows.append(key + b";" + text + chance.choice(line_ends))
    save(name, b"".join(rows), formats.braces(summary, None))
    return rows


def quoted(field):
    return b'"' + field.replace(b'"', b'""') + b'"'


def spreadsheet(name, quote_share, awkward=(), line_end=b"\n"):
    """Awkward texts must be quoted; a share of the others are."""
    def field(text):
        return quoted(text) if text in awkward or chance.random() < quote_share else text

    keys = [key.replace(b",", b"") for key in names(300, 40)] + list(awkward)
    summary, rows = Summary(titles=(b"place",)), [b"id,place,note,amount,more"]
    for index in range(ROWS // 2):
        key, decimals = chance.choice(keys), chance.choice((0, 1, 2, 2, 2, 5))
        number, text = value(decimals, 10**chance.randint(1, 9))
        summary.add((key,), number, decimals)
        rows.append(b",".join(map(field, (b"%d" % index, key, chance.choice(keys), text, b""))))
    save(name, line_end.join(rows), formats.tsv(summary, None))


def main():
    rows = challenge("short", names(400, 22))
    rows[BAD_LINE - 1] = rows[BAD_LINE - 1].replace(b";", b":")
    Path("bad").write_bytes(b"".join(rows))
    challenge("long", names(500, 100))
    challenge("many", names(5000, 16))
    challenge("crlf", names(200, 40), [b"\r\n"])
    challenge("mixed", names(200, 160), [b"\n"] * 50 + [b"\r\n", b"\n\n"], odd_share=0.01)
    spreadsheet("plain", 0)
    spreadsheet("quoted", 1, line_end=b"\r\n")
    spreadsheet("awkward", 0.3, [b"a,b", b'say "so"', b"two\nlines", b'"'] * 10)

    noise = chance.randbytes(300001) + b"\n" * 70000
    save("noise", noise, b"%d noise\n" % noise.count(b"\n"))
    Path("yes.out").write_bytes(b"odd one\n" * 250000)


if __name__ == "__main__":
    main()
