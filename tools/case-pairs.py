#!/usr/bin/env python3
"""Print asm/1brc/pattern/case_pairs.inc from the Unicode data of this Python."""

import itertools
import sys
import unicodedata
from collections import defaultdict


def pairs() -> list[tuple[int, int]]:
    """Each two characters that fold alike, as the distance between them and the lesser."""
    alike: dict[str, list[int]] = defaultdict(list)
    for code in range(sys.maxunicode + 1):
        alike[chr(code).casefold()].append(code)
    return sorted((greater - lesser, lesser) for codes in alike.values()
                  for lesser, greater in itertools.combinations(codes, 2))


def runs() -> list[list[int]]:
    """The same as first, last, stride and distance."""
    found: list[list[int]] = []
    for distance, code in pairs():
        stride = 2 if distance == 1 else 1
        if found and found[-1][1:] == [code - stride, stride, distance]:
            found[-1][1] = code
        else:
            found.append([code, code, stride, distance])
    return sorted(found)


def main() -> None:
    print("; The characters that differ only in case, as `case_pairs` in the order of their first.")
    print(f"; tools/case-pairs.py wrote this from Unicode {unicodedata.unidata_version}.")
    print()
    rows = [f"0x{first:05x}, 0x{last:05x}, {stride}, {distance:5}"
            for first, last, stride, distance in runs()]
    for start in range(0, len(rows), 3):
        print("    dd      " + ",   ".join(rows[start:start + 3]))


if __name__ == "__main__":
    main()
