# make fuzz [FUZZ_SECONDS=600] [FUZZ_SEED=1]: run the fuzzers, each for that long. Without a
# seed, each run tries new cases.
#
# make fuzz-rows      mutate inputs and options, and hold 1brc to the reference
# make fuzz-patterns  write and mutate regular expressions, and hold 1brc to Python and Perl
# make fuzz-derived   write and mutate expressions and buckets, and hold 1brc to Python
# make fuzz-members   write and damage JSON Lines and logfmt, and hold 1brc to Python
# make fuzz-gzip      mutate archives, and hold 1brc and its kernels to zlib

FUZZ_SECONDS ?= 60
FUZZ_OPTIONS = --seconds=$(FUZZ_SECONDS) $(FUZZ_SEED:%=--seed=%)

.PHONY: fuzz fuzz-rows fuzz-patterns fuzz-derived fuzz-members fuzz-gzip

fuzz: fuzz-rows fuzz-patterns fuzz-derived fuzz-members fuzz-gzip

fuzz-rows: 1brc
	@tools/need python3
	@tests/support/fuzz.py $(FUZZ_OPTIONS)

fuzz-patterns: 1brc
	@tools/need python3 perl-base
	@tests/support/patterns.py matches phrases loops letters damage $(FUZZ_OPTIONS)

fuzz-derived: 1brc
	@tools/need python3
	@tests/support/derivations.py mutants arithmetic periods $(FUZZ_OPTIONS)

fuzz-members: 1brc
	@tools/need python3
	@tests/support/members.py json logfmt $(FUZZ_OPTIONS)

fuzz-gzip: 1brc
	@tools/need python3 gcc libc6-dev zlib1g-dev
	@$(MAKE) --no-print-directory -s $(CHECKER)/kernel-check
	@tests/support/archives.py mutants kernels $(FUZZ_OPTIONS)
