"""The `tickpath` command on a pseudo-terminal, which Python can open without help."""

import os
import re
import select
import subprocess
import sys
from array import array
from pathlib import Path

import pytest

termios = pytest.importorskip("termios")
fcntl = pytest.importorskip("fcntl")

ROOT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("tickpath")
UP, DOWN, RIGHT, LEFT, HOME, END = (b"\x1b[%c" % letter for letter in b"ABCDHF")
RESTORED = b"\x1b[?25h\x1b[?1049l"
END_OF_COLOUR = b"\x1b[0m"
END_OF_FRAME = b"\x1b[J"
START_OF_LINE = re.compile(r"\x1b\[\d+;1H\x1b\[2K")
PATIENCE_IN_SECONDS = 60


class Terminal:
    def __init__(self, *arguments, size=None, **environment):
        self.keyboard, self.device = os.openpty()
        if size:
            fcntl.ioctl(self.device, termios.TIOCSWINSZ, bytes(array("H", [*reversed(size), 0, 0])))
        self.modes, self.printed = termios.tcgetattr(self.device), b""
        self.process = subprocess.Popen(
            [COMMAND, *map(str, arguments)],
            stdin=self.device,
            stdout=self.device,
            stderr=self.device,
            env={"TERM": "xterm-256color", **environment},
            cwd=ROOT,
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def _read(self, begin):
        assert select.select([self.keyboard], [], [], PATIENCE_IN_SECONDS)[0], self.printed[begin:]
        self.printed += os.read(self.keyboard, 1 << 16)

    def press(self, keys, until):
        begin = len(self.printed)
        os.write(self.keyboard, keys)
        while until not in self.printed[begin:]:
            self._read(begin)

    def frame(self, keys, until):
        """Presses keys, and gives the first whole frame after that which has a text."""
        begin = len(self.printed)
        os.write(self.keyboard, keys)
        while True:
            for frame in self.printed[begin:].split(END_OF_FRAME)[:-1]:
                text = "\n".join(START_OF_LINE.split(frame.decode())[1:])
                if until in text:
                    return text
            self._read(begin)

    def ending(self, keys=b""):
        """Presses keys, and gives the lines that are printed once the terminal is as it was found."""
        self.press(keys, until=b"" if RESTORED in self.printed else RESTORED)
        self.process.wait(PATIENCE_IN_SECONDS)
        while select.select([self.keyboard], [], [], 0)[0]:
            self._read(0)
        assert self.is_as_found()
        return self.printed.split(RESTORED)[-1].decode().splitlines()

    def is_as_found(self):
        return termios.tcgetattr(self.device) == self.modes
