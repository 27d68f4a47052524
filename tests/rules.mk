# make test        every test, on every CPU tier
# make test-quick  those that need no emulator
# make check       the fastest of those, for the edit loop
# make coverage    every test, listing the instructions that none ran
#
# A rules.mk whose programs the tests run makes them prerequisites of test-programs.

TEST_PACKAGES := nasm binutils bats python3 gcc libc6-dev zlib1g-dev strace procps util-linux jq \
                 parallel openssh-client iproute2 rsync mandoc pv zsh gzip isal bzip2 lz4 xz-utils zstd datamash sqlite3 \
                 valgrind
EMULATOR_PACKAGES := qemu-user bochs bochs-term

CHECK_FILES := $(patsubst %,tests/%.bats,compatibility/compatibility wcl/wcl yes/yes \
                 $(addprefix 1brc/,files rows numbers output partials))

.PHONY: check test test-quick test-programs coverage coverage-programs

# The build is a make of its own, so that even under -j it starts after the packages are there.
test:
	@tools/need $(TEST_PACKAGES) $(EMULATOR_PACKAGES)
	@$(MAKE) --no-print-directory -s test-programs
	@tests/run

test-quick:
	@tools/need $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory -s test-programs
	@tests/run --quick

check:
	@tools/need $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory -s all
	@tests/run $(CHECK_FILES)

coverage:
	@tools/need $(TEST_PACKAGES) $(EMULATOR_PACKAGES)
	@$(MAKE) --no-print-directory -s test-programs coverage-programs
	@tests/support/coverage/measure $(BUILD)/coverage tests/run

CHECKER := $(BUILD)/tests/support/kernels

test-programs: all $(CHECKER)/kernel-check

# Static, so that it runs in the Bochs guest as it is.
$(CHECKER)/kernel-check: $(wildcard tests/support/kernels/*.[ch]) $(CHECKER)/layouts.h \
                         $(CHECKER)/call.o $(LIBRARY)
	$(CC) -O2 -g -Wall -Wextra -fno-strict-aliasing -static -I$(CHECKER) -o $@ $(filter-out %.h,$^) -lz

$(CHECKER)/layouts.h: $(CHECKER)/layouts.o
	nm $< | sed -nE -e 'y/./_/; s/^0{8}(.{8}) a (.*[_A-Z].*)/#define \2 0x\1/p' \
	    -e 's/^(f{8}.{8}) a (.*)/#define \2 ((int64_t)0x\1)/p' >$@

# The tools' own objects, behind the entry point of the coverage probe.
PROBED := $(BUILD)/coverage/linked
PROBE := $(BUILD)/tests/support/coverage/probe.o

coverage-programs: $(TOOLS:%=$(PROBED)/%) $(PROBED)/coverage-dump

$(TOOLS:%=$(PROBED)/%): LINKFLAGS += -e probe_start
$(TOOLS:%=$(PROBED)/%): $$(call objects,asm/$$(@F)) $(PROBE) $(LIBRARY)
	@mkdir -p $(@D)
	$(link)

$(PROBED)/coverage-dump: LINKFLAGS += -e probe_dump --defsym=_start=probe_dump
$(PROBED)/coverage-dump: $(PROBE)
	@mkdir -p $(@D)
	$(link)

-include tests/fuzz.mk
