"""Writes the inputs of `script` into the current folder, each NAME with the reference's
result as NAME.out. Run as a module, with tests/support on the path."""

import gzip
import random
from pathlib import Path

from reference import formats, program
from reference.summary import ONE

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
    return formats.decimal(chance.randint(-limit, limit) * ONE // 10**decimals, decimals)


def answer(text, *arguments):
    """What the reference prints for a file."""
    return program.run([*arguments, b"file"], lambda _: text)[0]


def save(name, text, result):
    Path(name).write_bytes(text)
    Path(name + ".out").write_bytes(result)


def challenge(name, keys, line_ends=(b"\n",), odd_share=0):
    """A share of the rows may be valid, but not of the shape that the kernels take."""
    rows = []
    for index in range(ROWS):
        key = chance.choice(keys)
        decimals, limit = (2, 10**6) if index and chance.random() < odd_share else (1, 999)
        text = value(decimals, limit)
        rows.append(key + b";" + text + chance.choice(line_ends))
    save(name, b"".join(rows), answer(b"".join(rows)))
    return rows


def quoted(field):
    return b'"' + field.replace(b'"', b'""') + b'"'


def spreadsheet(name, quote_share, awkward=(), line_end=b"\n"):
    """Awkward texts must be quoted; a share of the others are."""
    def field(text):
        return quoted(text) if text in awkward or chance.random() < quote_share else text

    keys = [key.replace(b",", b"") for key in names(300, 40)] + list(awkward)
    rows = [b"id,place,note,amount,more"]
    for index in range(ROWS // 2):
        key, decimals = chance.choice(keys), chance.choice((0, 1, 2, 2, 2, 5))
        text = value(decimals, 10**chance.randint(1, 9))
        rows.append(b",".join(map(field, (b"%d" % index, key, chance.choice(keys), text, b""))))
    table = line_end.join(rows)
    save(name, table, answer(table, b"-kplace", b"-vamount", b"-ftsv"))


def main():
    rows = challenge("short", names(400, 22))
    rows[BAD_LINE - 1] = rows[BAD_LINE - 1].replace(b";", b":")
    Path("bad").write_bytes(b"".join(rows))
    text = b"".join(challenge("long", names(500, 100)))
    save("packed", gzip.compress(text), Path("long.out").read_bytes())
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
