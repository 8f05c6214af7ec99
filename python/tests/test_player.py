"""`tickpath show` on a pseudo-terminal, which Python can open without help."""

import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

termios = pytest.importorskip("termios")

ROOT = Path(__file__).parents[2]
HOME, END, LEFT, RIGHT = b"\x1b[H", b"\x1b[F", b"\x1b[D", b"\x1b[C"
RESTORED = b"\x1b[?25h\x1b[?1049l"
END_OF_COLOUR = b"\x1b[0m"


class Terminal:
    def __init__(self, **environment):
        self.keyboard, self.device = os.openpty()
        self.modes, self.printed = termios.tcgetattr(self.device), b""
        self.process = subprocess.Popen(
            [Path(sys.executable).with_name("tickpath"), "show", ROOT / "examples/robot.toml"],
            stdin=self.device,
            stdout=self.device,
            env={"TERM": "xterm-256color", **environment},
            start_new_session=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keyboard)
        os.close(self.device)

    def press(self, keys, until):
        begin = len(self.printed)
        os.write(self.keyboard, keys)
        while until not in self.printed[begin:]:
            assert select.select([self.keyboard], [], [], 60)[0], self.printed[begin:]
            self.printed += os.read(self.keyboard, 1 << 16)


def test_the_keys_step_through_the_plan():
    with Terminal() as terminal:
        terminal.press(b"", until=b"tick 7")
        for keys, tick in [(HOME, 0), (RIGHT, 1), (RIGHT, 2), (LEFT, 1), (END, 7), (b" ", 0)]:
            terminal.press(keys, until=b"tick %d" % tick)
        assert END_OF_COLOUR in terminal.printed


@pytest.mark.parametrize("ending", [b"q", b"\x03", signal.SIGTERM])
def test_the_terminal_is_left_as_it_was_found(ending):
    with Terminal(NO_COLOR="1") as terminal:
        terminal.press(b"", until=b"q quit")
        assert termios.tcgetattr(terminal.device) != terminal.modes
        if not isinstance(ending, bytes):
            terminal.process.send_signal(ending)
        terminal.press(ending if isinstance(ending, bytes) else b"", until=RESTORED)
        terminal.process.wait(60)
        assert termios.tcgetattr(terminal.device) == terminal.modes
        assert END_OF_COLOUR not in terminal.printed
