"""`tickpath show` on a pseudo-terminal."""

import signal

import pytest
from terminal import END, END_OF_COLOUR, HOME, LEFT, RIGHT, Terminal


def test_the_keys_step_through_the_plan():
    with Terminal("show", "examples/robot.toml") as terminal:
        terminal.press(b"", until=b"tick 7")
        for keys, tick in [(HOME, 0), (RIGHT, 1), (RIGHT, 2), (LEFT, 1), (END, 7), (b" ", 0)]:
            terminal.press(keys, until=b"tick %d" % tick)
        assert END_OF_COLOUR in terminal.printed


@pytest.mark.parametrize("command", ["show", "play"])
@pytest.mark.parametrize("ending", [b"q", b"\x03", signal.SIGTERM, signal.SIGINT])
def test_the_terminal_is_left_as_it_was_found(command, ending):
    with Terminal(command, "examples/robot.toml", NO_COLOR="1") as terminal:
        terminal.press(b"", until=b"q quit")
        assert not terminal.is_as_found()
        if not isinstance(ending, bytes):
            terminal.process.send_signal(ending)
        terminal.ending(ending if isinstance(ending, bytes) else b"")
        assert END_OF_COLOUR not in terminal.printed
