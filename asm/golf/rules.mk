# make golf   the speed and the score of each golf entry
#
# The entries share nothing with the tools, not even the flags of the linker.

GOLF_PROGRAMS := $(patsubst asm/%.asm,$(BUILD)/%,$(sort $(wildcard asm/golf/*.asm)))

.PHONY: golf

golf: $(GOLF_PROGRAMS)
	@asm/golf/measure $^

test-programs: $(GOLF_PROGRAMS)

$(filter-out %/elf,$(GOLF_PROGRAMS)): $(BUILD)/%: $(BUILD)/asm/%.o asm/golf/golf.ld
	@mkdir -p $(@D)
	$(LD) -static -z noexecstack --fatal-warnings -T asm/golf/golf.ld -o $@ $<

$(BUILD)/golf/elf: asm/golf/elf.asm Makefile | toolchain
	@mkdir -p $(@D)
	$(NASM) -f bin $(NASMWARNINGS) $(EXTRA_NASMFLAGS) -o $@ $<
	chmod +x $@
