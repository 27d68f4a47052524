# make test        every test, on every CPU tier
# make test-quick  those that need no emulator
#
# A rules.mk whose programs the tests run makes them prerequisites of test-programs.

TEST_PACKAGES := nasm binutils bats python3 gcc libc6-dev strace procps util-linux \
                 parallel mandoc pv zsh
EMULATOR_PACKAGES := qemu-user bochs bochs-term lz4 xz-utils zstd

.PHONY: test test-quick test-programs

# The build is a make of its own, so that even under -j it starts after the packages are there.
test:
	@tools/need $(TEST_PACKAGES) $(EMULATOR_PACKAGES)
	@$(MAKE) --no-print-directory -s test-programs
	@tests/run

test-quick:
	@tools/need $(TEST_PACKAGES)
	@$(MAKE) --no-print-directory -s test-programs
	@tests/run --quick

test-programs: all

-include tests/fuzz.mk
