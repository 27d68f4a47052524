"""An exact, slow 1brc, written from the manual. It shares no code with the real one.

program  a whole run                 summary   what a run gathers
options  the command line            formats   how that is printed
reading  files become a summary      partials  -f partial and --merge
rows     bytes become fields
values   a field becomes a number    questions  -k, -v, -a and -w
columns  names, numbers and parts    figures    their values, and the rows' order
"""
