# make demo       run the tools beside the system's; ROWS=10M for fewer rows
# make lint       every static check; CHECKS="shell man" picks some (see tools/lint)
# make size       the bytes of every program
# make install    and uninstall, with PREFIX, DESTDIR and YES_NAME
# make deb        a Debian package, in build/; takes MAINTAINER
# make dist       a source archive, in build/

DEMO_PACKAGES := nasm binutils pv
LINT_PACKAGES := nasm binutils python3 shellcheck shfmt zsh flake8 mypy gcc libc6-dev zlib1g-dev mandoc

STRIP ?= strip
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/linerate
BASHDIR ?= $(PREFIX)/share/bash-completion/completions
ZSHDIR ?= $(PREFIX)/share/zsh/site-functions
YES_NAME ?= linerate-yes
MAINTAINER ?= The linerate authors <maintainers@users.noreply.linerate.example>

VERSION = $(shell sed -n 's/^%define VERSION "\(.*\)"/\1/p' asm/include/version.inc)
STRIPPED := $(TOOLS:%=$(BUILD)/%.stripped)
SOURCES := $(wildcard .ci .editorconfig .flake8 .gitignore .shellcheckrc LICENSE Makefile *.md \
                      asm bench completions docs tests tools)

# Archives bear the time of the last commit or, in an unpacked one, that archive's time.
SOURCE_DATE_EPOCH ?= $(shell { [ -e .git ] && git log -1 --format=%ct; } 2>/dev/null || \
                             stat -c %Y Makefile)

install_settings = $(foreach name,TOOLS BUILD DESTDIR BINDIR MANDIR DOCDIR BASHDIR ZSHDIR YES_NAME,\
                     $(name)='$(subst ','\'',$($(name)))')

.PHONY: demo lint size install uninstall deb dist

# The build is a make of its own, so that even under -j it starts after the packages are there.
demo:
	@tools/need $(DEMO_PACKAGES)
	@$(MAKE) --no-print-directory -s all
	@tools/demo

lint:
	@tools/need $(LINT_PACKAGES)
	+@BUILD=$(BUILD) tools/lint $(CHECKS)

size: $(TOOLS) $(GOLF_PROGRAMS)
	@tools/size $^

# Debugging information names the build folder; without it, any two builds are identical.
$(STRIPPED): $(BUILD)/%.stripped: %
	$(STRIP) -o $@ $<

install: $(STRIPPED)
	@$(install_settings) tools/install add

uninstall:
	@$(install_settings) tools/install remove

deb: $(STRIPPED)
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s install DESTDIR=$(BUILD)/deb PREFIX=/usr ZSHDIR=/usr/share/zsh/vendor-completions \
	    YES_NAME=linerate-yes >/dev/null
	@SOURCE_DATE_EPOCH=$(SOURCE_DATE_EPOCH) MAINTAINER="$(MAINTAINER)" \
	    tools/make-deb $(BUILD)/deb $(VERSION) $(BUILD)/linerate_$(VERSION)_amd64.deb

dist:
	@mkdir -p $(BUILD)
	@tar --create --use-compress-program='gzip -9n' --file=$(BUILD)/linerate-$(VERSION).tar.gz \
	    --transform='s|^|linerate-$(VERSION)/|S' --exclude=__pycache__ --exclude-backups \
	    --sort=name --mtime=@$(SOURCE_DATE_EPOCH) --owner=0 --group=0 --numeric-owner \
	    --mode=u+w,go=u,go-w,a-s $(sort $(SOURCES))
	@echo $(BUILD)/linerate-$(VERSION).tar.gz
