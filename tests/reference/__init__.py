"""An exact, slow 1brc, written from the manual and sharing nothing with the assembly.

options  the command line          summary   what a run gathers
reading  files become rows         formats   how it is printed
values   text becomes a number     partials  -f partial and --merge
"""
