"""sweep.py [-v] FOLDER SCENARIO...: fail every kind of system call that a tool makes.

A scenario runs once under strace to see its calls. Then each kind fails, with each of its
plausible errors: at the first call, the second, a middle one and the last, and from the
first or second on. strace counts calls per thread. Last, the scenario runs under a ladder
of memory limits. FOLDER holds the tools; inputs are made in the current folder.
"""

import collections
import contextlib
import os
import re
import select
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from calls import CANNOT_FAIL, ERRORS, OPTIONAL, TRANSIENT
from scenarios import MIB, SCENARIOS

PATIENCE = 20  # seconds, after which a run has hung
# Beyond the program's own size: with less than that, Linux kills it before it starts.
SPARE_MEMORY = [size * MIB // 2 for size in (1, 2, 3, 5, 9, 13, 21, 37, 61, 125)]

Outcome = collections.namedtuple("Outcome", "status output errors trace")
Fault = collections.namedtuple("Fault", "call error when")


def loaded_size(program):
    table = subprocess.run(["size", program], check=True, stdout=subprocess.PIPE, text=True).stdout
    return sum(map(int, table.splitlines()[1].split()[:3]))


def feed(pipe, data):
    with contextlib.suppress(BrokenPipeError), pipe:
        pipe.write(data)


def drain(pipe, limit, pieces):
    with pipe:
        pieces.append(pipe.read(limit or -1))


def lost_wake_up(trace):
    """Only a futex wait can fail, but strace cannot tell it from a wake-up."""
    waking = set()
    for line in trace.splitlines():
        thread = line.split()[0]
        if "futex(" in line:
            (waking.add if "FUTEX_WAKE" in line else waking.discard)(thread)
        if "INJECTED" in line and "futex" in line and thread in waking:
            return True
    return False


def await_end(process):
    """The exit status, or None if the process had to be killed."""
    deadline = time.monotonic() + PATIENCE
    try:
        with open(os.pidfd_open(process.pid), "rb") as ended:
            while not select.select([ended], [], [], 0.1)[0]:
                if time.monotonic() > deadline or lost_wake_up(Path("trace").read_text()):
                    return None
        return process.wait()
    finally:
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def run(tools, scenario, prefix):
    """Run a scenario behind a prefix such as strace and its options."""
    tool, *arguments = scenario.command.split()
    if scenario.limit and scenario.to_file:
        prefix = ["prlimit", f"--fsize={scenario.limit}", *prefix]
    Path("trace").write_bytes(b"")
    pieces = []
    with open("output", "w+b") as output, open("errors", "w+b") as errors:
        # Python ignores SIGPIPE and SIGXFSZ. Left so, they turn into errors that yes reports.
        process = subprocess.Popen(
            [*prefix, tools / tool, *arguments], restore_signals=False, start_new_session=True,
            stdin=subprocess.PIPE if scenario.piped else subprocess.DEVNULL,
            stdout=output if scenario.to_file else subprocess.PIPE, stderr=errors)
        helpers = []
        if scenario.piped:
            data = Path(scenario.piped).read_bytes()
            helpers.append(threading.Thread(target=feed, args=(process.stdin, data)))
        if not scenario.to_file:
            helpers.append(
                threading.Thread(target=drain, args=(process.stdout, scenario.limit, pieces)))
        for helper in helpers:
            helper.start()
        status = await_end(process)
        for helper in helpers:
            helper.join()
    return Outcome(status, pieces[0] if pieces else Path("output").read_bytes(),
                   Path("errors").read_bytes(), Path("trace").read_text())


def strace(scenario, *options):
    """Another program is left alone, which rules out the faster way of tracing."""
    manner = ["-b", "execve"] if scenario.unpacks else ["--seccomp-bpf"] if options else []
    return ["strace", "-f", "-qq", "-s0", "-e", "signal=none", "-o", "trace", *manner, *options]


def faults_of(trace):
    """Every Fault to try, given the trace of an undisturbed run."""
    by_thread = collections.Counter(re.findall(r"^(\d+) +(\w+)\(", trace, re.MULTILINE))
    counts = collections.Counter()
    for (_, call), count in by_thread.items():
        counts[call] = max(counts[call], count)
    for call, count in sorted(counts.items()):
        if call in CANNOT_FAIL:
            continue
        if call not in ERRORS:
            sys.exit(f"sweep.py: calls.py lists no errors for {call}")
        for rank, error in enumerate(ERRORS[call]):
            moments = {1, count} if rank else {1, min(2, count), (count + 1) // 2, count}
            yield from (Fault(call, error, str(when)) for when in sorted(moments))
            if rank == 0 and (call, error) not in TRANSIENT:
                yield from (Fault(call, error, f"{when}+") for when in (1, 2)[:count])


def rows_are_right(outcome, expected):
    """wcl goes on after a failure, and like wc shows how far a failed read got."""
    right = [row.split() for row in expected.splitlines()]
    for fields in map(bytes.split, outcome.output.splitlines()):
        name = b"standard input" if fields[-1].isdigit() else fields[-1]
        excused = name == b"total" or re.search(name + b"'?: ", outcome.errors)
        if fields not in right and not (outcome.status == 1 and excused):
            return False
    return outcome.status == 1 or len(outcome.output.splitlines()) == len(right)


def judge(scenario, outcome, normal, must_recover):
    """What is wrong with an outcome, or None."""
    tool = scenario.command.split()[0]
    if outcome.status is None:
        return "hung"
    if outcome.status not in (0, 1):
        return f"ended with status {outcome.status}"

    if tool == "wcl":
        right = rows_are_right(outcome, normal.output)
    elif outcome.status == 0:
        right = outcome.output == normal.output
    else:
        right = normal.output.startswith(outcome.output)
    if not right:
        return f"wrong output, {len(outcome.output)} bytes: {outcome.output[:60]!r}"

    message_failed = re.search(r"writev?\(2,.*INJECTED", outcome.trace)
    if outcome.status == 1 and f"{tool}: ".encode() not in outcome.errors and not message_failed:
        return "status 1 without a message"
    if outcome.status < normal.status:
        return "status 0, though the output failed"
    if must_recover and (outcome.status > normal.status or scenario.limit > len(outcome.output)):
        return "gave up"
    return None


def sweep(tools, name, verbose):
    """Print what goes wrong in a scenario, and return whether nothing did."""
    scenario = SCENARIOS[name]
    scenario.make_inputs(tools)
    normal = run(tools, scenario, strace(scenario))
    if not scenario.is_normal(normal):
        print(f"{name}: fails undisturbed: status {normal.status}, {normal.errors!r}")
        return False

    verdicts = []
    for fault in faults_of(normal.trace):
        # Linux closes a descriptor even when close fails. strace does not, so a pipe would not end.
        if fault.call == "close" and scenario.unpacks:
            continue
        injection = f"inject={fault.call}:error={fault.error}:when={fault.when}"
        tracer = strace(scenario, "-e", f"trace={fault.call}", "-e", injection)
        outcome = run(tools, scenario, tracer)
        if "INJECTED" in outcome.trace and not lost_wake_up(outcome.trace):
            must_recover = fault[:2] in TRANSIENT or fault.call in OPTIONAL - scenario.needs
            verdicts.append((injection, judge(scenario, outcome, normal, must_recover), outcome))
    if not verdicts:
        print(f"{name}: strace injected nothing")
        return False
    loaded = loaded_size(tools / scenario.command.split()[0])
    for limit in (loaded + spare for spare in SPARE_MEMORY):
        outcome = run(tools, scenario, ["prlimit", f"--as={limit}"])
        verdicts.append((f"{limit} bytes", judge(scenario, outcome, normal, False), outcome))

    for cause, verdict, outcome in verdicts:
        if verdict or verbose:
            print(f"{name}: {cause}: {verdict or 'ok'}: {outcome.errors[-200:]!r}")
    print(f"{name}: {len(verdicts)} runs of: {scenario.command}")
    return not any(verdict for _, verdict, _ in verdicts)


def main():
    verbose = "-v" in sys.argv
    arguments = [argument for argument in sys.argv[1:] if argument != "-v"]
    if len(arguments) < 2 or not set(arguments[1:]) <= set(SCENARIOS):
        sys.exit(f"{__doc__}\nScenarios: {' '.join(SCENARIOS)}")
    tools = Path(arguments[0]).resolve()
    sys.exit(0 if all([sweep(tools, name, verbose) for name in arguments[1:]]) else 1)


if __name__ == "__main__":
    main()
