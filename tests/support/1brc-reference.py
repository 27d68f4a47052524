#!/usr/bin/env python3
"""The reference as a command: it takes 1brc's options and prints what 1brc must print."""

import os
import sys

from reference import program
from reference.options import Explained, HasOwnOracle
from reference.summary import Refusal


def read(path):
    if path == b"-":
        return sys.stdin.buffer.read()
    with open(path, "rb") as file:
        return file.read()


def main():
    try:
        output, _ = program.run(list(map(os.fsencode, sys.argv[1:])), read)
        sys.stdout.buffer.write(output)
    except Explained:
        print(__doc__)
    except HasOwnOracle:
        sys.exit("reference: regular expressions, JSON Lines and logfmt are not supported")
    except OSError as error:
        sys.exit(f"reference: {error}")
    except Refusal as refusal:
        place = f"{os.fsdecode(refusal.path)}:{refusal.line}: " if refusal.line else ""
        sys.exit(f"reference: {place}{refusal}")


if __name__ == "__main__":
    main()
