"""The ``tickpath`` command: the same code as the Rust binary."""

import signal
import sys

from . import _native


def main() -> None:
    """Runs the command, and exits with its code."""
    # Python's own handler would hold Ctrl-C back until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["tickpath", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
