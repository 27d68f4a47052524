#!/usr/bin/env python3
"""Pass our standard input on to a command, as an unusual writer would.

  pipe_writer.py lend COMMAND...      vmsplice two buffers of the pipe's size in turn
  pipe_writer.py late COMMAND...      write the first half, and lend the rest
  pipe_writer.py packets COMMAND...   write to a pipe in packet mode
  pipe_writer.py mixed COMMAND...     turn packet mode on and off between writes
  pipe_writer.py messages COMMAND...  send messages of up to 100,000 bytes through a socket

The command's output and exit status become ours.
"""

import ctypes
import fcntl
import itertools
import mmap
import os
import socket
import subprocess
import sys

PATIENCE = 20
LIBC = ctypes.CDLL(None, use_errno=True)


def pieces(data, sizes):
    start = 0
    for size in itertools.cycle(sizes):
        if start >= len(data):
            return
        yield data[start:start + size]
        start += size


def vmsplice(pipe, buffer, size):
    address = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
    while size:
        taken = LIBC.vmsplice(pipe, (ctypes.c_size_t * 2)(address, size), ctypes.c_size_t(1), 0)
        if taken < 0:
            sys.exit(f"vmsplice: {os.strerror(ctypes.get_errno())}")
        address, size = address + taken, size - taken


def lend(pipe, data, copied=0):
    """Once one buffer is all in the pipe, the other has left it, and is filled again."""
    size = fcntl.fcntl(pipe, fcntl.F_GETPIPE_SZ)
    buffers = [mmap.mmap(-1, size), mmap.mmap(-1, size)]
    os.write(pipe, data[:copied])
    for buffer, piece in zip(itertools.cycle(buffers), pieces(data[copied:], [size])):
        buffer[:len(piece)] = piece
        vmsplice(pipe, buffer, len(piece))


def late(pipe, data):
    lend(pipe, data, len(data) // 2)


def packets(pipe, data, modes=(os.O_DIRECT,)):
    for mode, piece in zip(itertools.cycle(modes), pieces(data, [1000, 4096, 1, 9001, 3333])):
        fcntl.fcntl(pipe, fcntl.F_SETFL, mode)
        os.write(pipe, piece)


def mixed(pipe, data):
    packets(pipe, data, (0, 0, 0, os.O_DIRECT))


def messages(descriptor, data):
    for piece in pieces(data, [1000, 100_000, 1]):
        os.write(descriptor, piece)


def main():
    write = {way.__name__: way for way in (lend, late, packets, mixed, messages)}[sys.argv[1]]
    data = sys.stdin.buffer.read()
    if write is messages:
        theirs, ours = (end.detach() for end in socket.socketpair(type=socket.SOCK_SEQPACKET))
    else:
        theirs, ours = os.pipe()
    child = subprocess.Popen(["timeout", str(PATIENCE), *sys.argv[2:]], stdin=theirs)
    os.close(theirs)
    write(ours, data)
    os.close(ours)
    sys.exit(child.wait())


if __name__ == "__main__":
    main()
