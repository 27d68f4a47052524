#!/usr/bin/env python3
"""The checks of the assembly that NASM does not make itself.

Usage: check_asm.py BUILD SOURCE...

Each SOURCE is a .asm or .inc file, named from the project's root, and the
object of a .asm file is under BUILD. Contracts and includes are read from the
text. Who uses what is read from the objects, where macros have been expanded.
"""

import graphlib
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# Each may use those before it. Every other folder of asm/ is a tool, which comes last.
LAYERS = ["include", "runtime", "simd", "input"]

# Likewise the folders within a tool. The files beside them come last.
FOLDERS = {"1brc": ["aggregate", "value", "pattern", "plan", "table", "row", "steps", "preview",
                    "formats/delimited", "formats/log", "formats/words", "formats/csv",
                    "formats/challenge", "formats/marked", "formats/members",
                    "formats", "detect", "describe",
                    "sort", "result", "output", "partial"]}
# The seam of the formats: outside this folder, only the files directly in it may be used.
FORMATS = Path("asm/1brc/formats")

# The table of steps lies below the steps, and so may name their rows.
STEP_TABLE = Path("asm/1brc/plan/step.asm")
# Only this folder writes the plan.
PLAN, PLAN_FOLDER = "the_plan", Path("asm/1brc/plan")
# What the kernel and the runtime expect a program to define.
ENTRY_POINTS = {"_start", "main", "tool_name"}

CONTRACT_FIELDS = {"in", "out", "fails", "reads", "keeps", "clobbers"}
PADDING = re.compile(r"(data16 |cs )*(nop|xchg +ax,ax|int3)")
# These only read their first operand.
ONLY_READS = re.compile(r"(cmp|test|bt|push|call|j\w+|mul|i?div|prefetch\w*)$")
KEPT_BY_CALLS = {"rbx", "rbp", "r12", "r13", "r14", "r15"}


@dataclass
class Function:
    name: str
    start: int
    size: int
    instructions: list[str] = field(default_factory=list)


@dataclass
class Module:
    """What one object file defines, uses and holds."""

    source: Path
    functions: list[Function] = field(default_factory=list)
    defines: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    own_uses: set[str] = field(default_factory=set)
    loose_code: list[str] = field(default_factory=list)
    has_writable_data: bool = False


def run(*command: str | Path) -> list[str]:
    environment = {**os.environ, "LC_ALL": "C"}
    return subprocess.check_output(command, text=True, env=environment).splitlines()


def read_symbols(module: Module, path: Path) -> None:
    for line in run("readelf", "--wide", "--symbols", path):
        words = line.split()
        if len(words) != 8 or words[4] not in ("GLOBAL", "WEAK"):
            continue
        _, value, size, kind, _, _, section, name = words
        (module.imports if section == "UND" else module.defines).add(name)
        if kind == "FUNC":
            module.functions.append(Function(name, int(value, 16), int(size, 0)))
    for line in run("size", "-A", path):
        module.has_writable_data |= bool(re.match(r"\.(data|bss)\S* +[1-9]", line))


def function_at(module: Module, address: int) -> Function | None:
    return next((f for f in module.functions if f.start <= address < f.start + f.size), None)


def read_code(module: Module, path: Path) -> None:
    """Collect each function's instructions, with a relocation's symbol as `<name>`."""
    for line in run("objdump", "-drw", "-Mintel", "--no-show-raw-insn", path):
        match = re.match(r" *([0-9a-f]+):\t([^\t]*)(?:\t.*R_X86_64_\w+\s+([\w.]+))?", line)
        if not match:
            continue
        address, text, relocated = int(match[1], 16), match[2].strip(), match[3]
        if relocated:
            text = re.sub(r"<.*>", f"<{relocated}>", text)
        function = function_at(module, address)
        if function:
            function.instructions.append(text)
            module.own_uses |= set(re.findall(r"<(\w+)>", text)) - {function.name}
        elif not PADDING.match(text):
            module.loose_code.append(text)


def read_tables(module: Module, path: Path) -> None:
    """Note the functions that data refers to, as `offsets` entries do."""
    in_data = False
    for line in run("readelf", "--wide", "--relocs", path):
        if line.startswith("Relocation section"):
            in_data = "data" in line
        elif in_data and (match := re.search(r"(\S+) \+ ([0-9a-f]+)$", line)):
            function = function_at(module, int(match[2], 16)) if match[1] == ".text" else None
            module.own_uses.add(function.name if function else match[1])


def load(source: Path, build: Path) -> Module:
    module = Module(source)
    for reader in read_symbols, read_code, read_tables:
        reader(module, build / source.with_suffix(".o"))
    return module


def comment_above(lines: list[str], index: int) -> list[str]:
    """The comment block over a line, looking past alignment and the head of a macro."""
    while index and re.match(r"\s*(align\b|%macro\b)", lines[index - 1]):
        index -= 1
    start = index
    while start and lines[start - 1].lstrip().startswith(";"):
        start -= 1
    return [line.strip() for line in lines[start:index]]


def contract_faults(name: str, comment: list[str]) -> Iterator[str]:
    # Where a macro makes the name, as in count_%1, any word may stand for its parameter.
    pattern = r"\w+" if "%" in name else name
    heads = [i for i, line in enumerate(comment) if re.match(rf"; {pattern}\b[^:]*: \S", line)]
    if not heads:
        yield f'{name} has no contract ("; {name}: sentence.")'
        return
    for line in comment[heads[0]:]:
        match = re.match(r";   (\w+): ", line)
        if match and match[1] not in CONTRACT_FIELDS:
            yield f'the contract of {name} has the unknown field "{match[1]}"'


def check_contracts(source: Path) -> Iterator[str]:
    lines = source.read_text().splitlines()
    if not lines or not lines[0].startswith("; "):
        yield f"{source}:1: the file does not open with its purpose"
    for index, line in enumerate(lines):
        if match := re.match(r"\s*proc\s+([^\s;]+)", line):
            for fault in contract_faults(match[1], comment_above(lines, index)):
                yield f"{source}:{index + 1}: {fault}"


def is_shipped(source: Path) -> bool:
    return source.parts[0] == "asm"


def rank(source: Path) -> int:
    """The place of a file's folder among those of its tool."""
    folders = FOLDERS.get(source.parts[1], [])
    folder = "/".join(source.parts[2:-1])
    if folder in folders:
        return folders.index(folder)
    # A format that is not listed may use those that are.
    return folders.index("formats") if source.is_relative_to(FORMATS) else len(folders)


def may_use(user: Path, used: Path) -> bool:
    if not is_shipped(user):
        return True
    if not is_shipped(used):
        return False
    if used.parent.parent == FORMATS and not user.is_relative_to(FORMATS):
        return False
    above, below = user.parts[1], used.parts[1]
    beneath = LAYERS[:LAYERS.index(above)] if above in LAYERS else LAYERS
    return rank(used) <= rank(user) if below == above else below in beneath


def why_not(used: Path) -> str:
    return "which is a format's own" if used.parent.parent == FORMATS else \
        "which is not in a lower layer"


def check_includes(source: Path) -> Iterator[str]:
    for number, line in enumerate(source.read_text().splitlines(), 1):
        match = re.match(r'\s*%include\s+"(.*)"', line)
        if match and not may_use(source, Path("asm", match[1])):
            yield f"{source}:{number}: includes {match[1]}, {why_not(Path('asm', match[1]))}"


def check_layers(modules: list[Module]) -> Iterator[str]:
    for module in modules:
        for name in sorted(module.imports - ENTRY_POINTS):
            if module.source == STEP_TABLE and name.endswith("_step"):
                continue
            owners = [other.source for other in modules if name in other.defines]
            if owners and not any(may_use(module.source, owner) for owner in owners):
                yield f"{module.source}: uses {name} of {owners[0]}, {why_not(owners[0])}"


def check_cycles(modules: list[Module]) -> Iterator[str]:
    """In a tool that has folders, no two files call each other, not even by way of a third."""
    owners = {function.name: module.source for module in modules for function in module.functions
              if is_shipped(module.source) and module.source.parts[1] in FOLDERS}
    calls = {module.source: {owners[name] for name in module.imports if name in owners}
             for module in modules if module.source in owners.values()}
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as cycle:
        yield "calls form a cycle: " + " -> ".join(map(str, reversed(cycle.args[1])))


def whole_register(name: str) -> str:
    if match := re.fullmatch(r"(r\d+)[dwb]?", name):
        return match[1]
    if match := re.fullmatch(r"[re]?([abcd])[xlh]", name):
        return f"r{match[1]}x"
    return "r" + match[1] if (match := re.fullmatch(r"[re]?([sd]i|[sb]p)l?", name)) else name


def writes_plan(function: Function) -> bool:
    """Whether it stores to the plan: by name, or by a pointer that it made on the way there."""
    pointers: set[str] = set()
    for text in function.instructions:
        name, _, operands = re.sub(r"^(lock|rep\w*) ", "", text).partition(" ")
        target, _, source = operands.strip().partition(",")
        names_plan = f"<{PLAN}>" in text
        if name == "call":
            pointers &= KEPT_BY_CALLS
        elif name in ("ret", "jmp"):
            pointers.clear()
        elif ONLY_READS.match(name) or name == "imul" and not source:
            continue
        elif "[" in target:
            if names_plan or pointers & set(re.findall(r"\w+", target)):
                return True
        elif name == "lea" or name in ("mov", "add") and "[" not in source:
            kept = name == "add" and target in pointers
            made = names_plan or pointers & set(re.findall(r"\w+", source))
            pointers = pointers | {target} if kept or made else pointers - {whole_register(target)}
        elif name not in ("add", "sub", "inc", "dec"):
            pointers.discard(whole_register(target))
    return False


def check_plan(module: Module) -> Iterator[str]:
    if module.source.parent != PLAN_FOLDER:
        for function in filter(writes_plan, module.functions):
            yield f"{module.source}: {function.name} writes {PLAN}, which only {PLAN_FOLDER} may"


def check_kernel(module: Module) -> Iterator[str]:
    if module.has_writable_data:
        yield f"{module.source}: a kernel has writable globals"
    for function in module.functions:
        if "syscall" in function.instructions:
            yield f"{module.source}: the kernel {function.name} makes a system call"


def check_externs(source: Path, modules: list[Module]) -> Iterator[str]:
    """An interface promises only what some other file uses; a .asm file asks only for its own."""
    users = [m for m in modules if source.suffix == ".inc" or m.source == source]
    used = {name for module in users for name in module.imports}
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if match := re.match(r"\s*extern\s+([\w, ]+)(;|$)", line):
            for name in re.findall(r"\w+", match[1]):
                if name not in used:
                    yield f"{source}:{number}: extern {name} is unused"


def check_unused(modules: list[Module]) -> Iterator[str]:
    imported = {name for module in modules for name in module.imports} | ENTRY_POINTS
    for module in modules:
        if module.source.parts[0] == "tests":  # entered from C, or named to the linker
            continue
        for function in module.functions:
            # With ld's --wrap, calls of NAME go to __wrap_NAME.
            if function.name.removeprefix("__wrap_") not in imported | module.own_uses:
                yield f"{module.source}: the function {function.name} is unused"


def returning_functions(modules: list[Module]) -> set[str]:
    """The functions that hold a `ret`, or jump to one that returns."""
    functions = [function for module in modules for function in module.functions]
    returning = {function.name for function in functions if "ret" in function.instructions}
    jumps = [(function.name, match[1]) for function in functions for text in function.instructions
             if (match := re.match(r"j\w+ .*<(\w+)>", text))]
    while more := {name for name, target in jumps if target in returning} - returning:
        returning |= more
    return returning


def check_flow(module: Module, returning: set[str]) -> Iterator[str]:
    if module.loose_code:
        yield f"{module.source}: `{module.loose_code[0]}` is outside proc and endproc"
    for function in module.functions:
        last = function.instructions[-1] if function.instructions else ""
        call = re.match(r"call .*<(\w+)>", last)
        ends = call[1] not in returning if call else re.match(r"ret|jmp|ud2|hlt|syscall", last)
        if not ends:
            yield f"{module.source}: control falls off the end of {function.name}"


def check(build: Path, sources: list[Path]) -> Iterator[str]:
    modules = [load(source, build) for source in sources if source.suffix == ".asm"]
    returning = returning_functions(modules)
    for source in sources:
        yield from check_contracts(source)
        yield from check_includes(source)
        yield from check_externs(source, modules)
    yield from check_layers(modules)
    yield from check_cycles(modules)
    yield from check_unused(modules)
    for module in modules:
        yield from check_flow(module, returning)
        yield from check_plan(module)
        if module.source.parts[:2] == ("asm", "simd"):
            yield from check_kernel(module)


def main() -> int:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    faults = list(check(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]]))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
