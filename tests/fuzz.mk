# make fuzz [FUZZ_SECONDS=600] [FUZZ_SEED=1]: mutate inputs and options, and hold 1brc to
# the reference. Without a seed, each run tries new cases.

FUZZ_SECONDS ?= 60

.PHONY: fuzz

fuzz: 1brc
	@tools/need python3
	@tests/support/fuzz.py --seconds=$(FUZZ_SECONDS) $(FUZZ_SEED:%=--seed=%)
