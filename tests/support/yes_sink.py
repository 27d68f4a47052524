"""Run a command into a kind of sink that a shell cannot make, and print what arrives."""

import argparse
import os
import pty
import signal
import socket
import subprocess
import sys
import time
import tty

READ_SIZE = 100_003  # odd, so that reads end in mid-line and in mid-page


def make_sockets(kind):
    return [end.detach() for end in socket.socketpair(socket.AF_UNIX, kind)]


def make_terminal():
    reader, writer = pty.openpty()
    tty.setraw(writer)
    return reader, writer


SINKS = {
    "pipe": os.pipe,
    "nonblocking-pipe": os.pipe,
    "splice": os.pipe,
    "socket": lambda: make_sockets(socket.SOCK_STREAM),
    "nonblocking-socket": lambda: make_sockets(socket.SOCK_STREAM),
    "packets": lambda: make_sockets(socket.SOCK_SEQPACKET),
    "terminal": make_terminal,
}


def pass_on(sink, reader, most):
    """Move some bytes to standard output, and return how many."""
    if sink == "splice" and hasattr(os, "splice"):
        return os.splice(reader, 1, min(most, READ_SIZE))
    return sys.stdout.buffer.write(os.read(reader, min(most, READ_SIZE)))


def interrupt(child):
    child.send_signal(signal.SIGSTOP)
    os.waitpid(child.pid, os.WUNTRACED)
    child.send_signal(signal.SIGCONT)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--interrupt", action="store_true", help="STOP and CONT after each read")
    parser.add_argument("--slow", action="store_true", help="pause after each read")
    parser.add_argument("sink", choices=SINKS)
    parser.add_argument("size", type=int)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()

    reader, writer = SINKS[options.sink]()
    os.set_blocking(writer, not options.sink.startswith("nonblocking"))
    with subprocess.Popen(options.command, stdout=writer, stderr=subprocess.DEVNULL) as child:
        os.close(writer)
        try:
            left = options.size
            while left and (moved := pass_on(options.sink, reader, left)):
                left -= moved
                if options.interrupt:
                    interrupt(child)
                if options.slow:
                    time.sleep(0.002)
        finally:
            os.close(reader)


if __name__ == "__main__":
    main()
