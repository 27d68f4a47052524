#!/usr/bin/env python3
"""Print asm/1brc/output/width_steps.inc from the Unicode data of this Python."""

import sys
import unicodedata

SOFT_HYPHEN = 0xAD
JOINING_JAMO = [*range(0x1160, 0x1200), *range(0xD7B0, 0xD800)]
STEPS_PER_LINE = 7


def width(code: int) -> int:
    """The cells that a terminal gives a character."""
    character = chr(code)
    invisible = unicodedata.category(character) in ("Mn", "Me", "Cf") and code != SOFT_HYPHEN
    if invisible or code in JOINING_JAMO:
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def main() -> None:
    steps = [(0, 1)]
    for code in range(sys.maxunicode + 1):
        # An unassigned code point goes with the one before it, which saves steps.
        if unicodedata.category(chr(code)) != "Cn" and width(code) != steps[-1][1]:
            steps.append((code, width(code)))
    print(f"; Widths by Unicode {unicodedata.unidata_version}, written by tools/width-steps.py.\n")
    for first in range(0, len(steps), STEPS_PER_LINE):
        line = steps[first:first + STEPS_PER_LINE]
        print("steps", ",  ".join(f"0x{code:05x}, {cells}" for code, cells in line))


if __name__ == "__main__":
    main()
