#!/usr/bin/env python3
"""Run a command on the kinds of input that a shell cannot set up.

  input_rig.py socket|nonblocking|terminal COMMAND...   feed it our standard input that way
  input_rig.py watch COMMAND...                         with standard error on a terminal
  input_rig.py meddle SCRIPT COMMAND...                 run SCRIPT after it has sized its file
  input_rig.py blocked SCRIPT COMMAND...                the same, with SIGBUS blocked
  input_rig.py trickle COMMAND...                       its output takes a page at a time
  input_rig.py stunt COMMAND...                         its ring's first read falls short

The command's output and exit status become ours.
"""

import ctypes
import fcntl
import mmap
import os
import pty
import signal
import socket
import struct
import subprocess
import sys
import time

PATIENCE = 20
SYS_PIDFD_GETFD = 438
IORING_OFF_SQES = 0x10000000
SQE_LEN = 24


def wait_until_asleep(child):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with open(f"/proc/{child.pid}/stat") as status:
            if status.read().rpartition(")")[2].split()[0] in "SZ":
                return
        time.sleep(0.001)
    child.kill()
    sys.exit("the command never waited")


def drain(descriptor):
    data = b""
    try:
        while part := os.read(descriptor, 65536):
            data += part
    except OSError:  # how a terminal says that the other side has closed
        pass
    return data


def by_socket(command):
    ours, theirs = socket.socketpair()
    child = subprocess.Popen(command, stdin=theirs)
    theirs.close()
    ours.sendall(sys.stdin.buffer.read())
    ours.close()
    return child


def nonblocking(command):
    """Write each part only once the command has found the pipe empty."""
    theirs, ours = os.pipe()
    os.set_blocking(theirs, False)
    child = subprocess.Popen(command, stdin=theirs)
    os.close(theirs)
    with open(ours, "wb") as pipe:
        while part := sys.stdin.buffer.read(100_000):
            wait_until_asleep(child)
            pipe.write(part)
            pipe.flush()
    return child


def terminal(command):
    """Type the input and a single end of file, and leave the terminal open."""
    ours, theirs = pty.openpty()
    child = subprocess.Popen(command, stdin=theirs)
    os.write(ours, sys.stdin.buffer.read() + b"\x04")
    return child


def watch(command):
    ours, theirs = pty.openpty()
    child = subprocess.Popen(command, stderr=theirs)
    os.close(theirs)
    sys.stderr.buffer.write(drain(ours))
    return child


def meddle(arguments):
    """Hold the command at the message that --collapse --debug prints before it reads."""
    script, *command = arguments
    ours, theirs = os.pipe()
    filling = fcntl.fcntl(theirs, fcntl.F_GETPIPE_SZ)
    os.write(theirs, bytes(filling))
    child = subprocess.Popen([*command, "--collapse", "--debug"], stderr=theirs)
    os.close(theirs)
    wait_until_asleep(child)
    subprocess.run(script, shell=True, check=True)
    sys.stderr.buffer.write(drain(ours)[filling:])
    return child


def blocked(arguments):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGBUS])
    return meddle(arguments)


def trickle(command):
    ours, theirs = os.pipe()
    fcntl.fcntl(theirs, fcntl.F_SETPIPE_SZ, mmap.PAGESIZE)
    os.set_blocking(theirs, False)
    child = subprocess.Popen(command, stdout=theirs)
    os.close(theirs)
    sys.stdout.buffer.write(drain(ours))
    return child


def stunt(command):
    """Stop the command with its first reads queued, and shorten the first of them."""
    ours, theirs = os.pipe()
    child = subprocess.Popen(
        ["strace", "-f", "-o", f"/dev/fd/{theirs}", "-e", "trace=io_uring_enter", "-e",
         "inject=io_uring_enter:error=EINTR:signal=STOP:when=1", *command], pass_fds=[theirs])
    os.close(theirs)
    with open(ours) as trace:
        process, call = next(line for line in trace if "io_uring_enter" in line).split()[:2]
        while "stopped by" not in next(trace):
            pass
        try:
            number = int(call.removeprefix("io_uring_enter(").rstrip(","))
            handle = os.pidfd_open(int(process))
            ring = ctypes.CDLL(None).syscall(SYS_PIDFD_GETFD, handle, number, 0)
            if ring < 0:
                sys.exit("cannot reach the ring")
            with mmap.mmap(ring, mmap.PAGESIZE, offset=IORING_OFF_SQES) as entries:
                struct.pack_into("I", entries, SQE_LEN, 1000)
        finally:
            os.kill(int(process), signal.SIGCONT)
        trace.read()
    return child


def main():
    rigs = {"socket": by_socket, "nonblocking": nonblocking, "terminal": terminal,
            "watch": watch, "meddle": meddle, "blocked": blocked, "trickle": trickle,
            "stunt": stunt}
    child = rigs[sys.argv[1]](sys.argv[2:])
    try:
        status = child.wait(PATIENCE)
    finally:
        child.kill()
    sys.exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    main()
