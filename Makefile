# Builds the four tools into this folder; everything else goes to build/.
# Each folder's rules.mk adds its own targets.

NASM ?= nasm
OBJCOPY ?= objcopy
BUILD ?= build

# In newer NASMs, "all" takes in a warning for each call to another file.
NASMWARNINGS := -w+all -w-unknown-warning -w-reloc
NASMFLAGS := -f elf64 -g -F dwarf --reproducible -Iasm/ $(NASMWARNINGS) $(EXTRA_NASMFLAGS)
LINKFLAGS := -static -pie --no-dynamic-linker -z text -z noexecstack -z separate-code \
             -z norelro --gc-sections --fatal-warnings

TOOLS := $(patsubst asm/%/main.asm,%,$(wildcard asm/*/main.asm))
INCLUDES := $(wildcard asm/*/*.inc asm/*/*/*.inc asm/*/*/*/*.inc \
                      bench/*.inc bench/*/*.inc tests/support/*/*.inc)
LIBRARY := $(BUILD)/liblinerate.a

# The objects of every source in the folders $(1), and two levels below.
objects = $(patsubst %.asm,$(BUILD)/%.o,$(sort $(wildcard $(1:=/*.asm) $(1:=/*/*.asm) $(1:=/*/*/*.asm))))

# Local labels are dropped, so that a profile shows one row per function.
define link
$(LD) $(LINKFLAGS) -o $@ $(filter %.o %.a,$^)
$(OBJCOPY) -w -N '*.*' $@
endef

.PHONY: all clean toolchain
.DELETE_ON_ERROR:
.SUFFIXES:
.SECONDEXPANSION:

all: $(TOOLS)

$(TOOLS): $$(call objects,asm/$$@) $(LIBRARY)
	$(link)

# Members are appended, not replaced, since files in different folders share names.
$(LIBRARY): $(call objects,asm/runtime asm/simd asm/input)
	@rm -f $@
	$(AR) qcsD $@ $^

# Every object depends on every include. NASM cannot list them for us: -MD leaves
# them out, and -M stops at the first %rep or %if that names a constant.
$(BUILD)/%.o: %.asm $(INCLUDES) Makefile | toolchain
	@mkdir -p $(@D)
	$(NASM) $(NASMFLAGS) -o $@ $<

toolchain:
	@missing=; \
	for tool in $(NASM):nasm $(LD):binutils $(AR):binutils $(OBJCOPY):binutils; do \
	    command -v $${tool%:*} >/dev/null || missing="$$missing $${tool%:*} (package $${tool#*:})"; \
	done; \
	[ -z "$$missing" ] || { echo "make: missing:$$missing" >&2; exit 1; }

clean:
	rm -rf $(BUILD) $(TOOLS)

include $(sort $(wildcard */rules.mk asm/*/rules.mk))
