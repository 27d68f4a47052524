# make lint   every static check; CHECKS="shell man" picks some (see tools/lint)
# make size   the bytes of every program

LINT_PACKAGES := nasm binutils python3 shellcheck shfmt zsh flake8 mypy gcc libc6-dev mandoc

.PHONY: lint size

lint:
	@tools/need $(LINT_PACKAGES)
	+@BUILD=$(BUILD) tools/lint $(CHECKS)

size: $(TOOLS) $(GOLF_PROGRAMS)
	@tools/size $^
