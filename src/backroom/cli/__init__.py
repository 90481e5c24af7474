"""The `backroom` command. Private."""

import sys

from backroom.cli.ctrl_c import INTERRUPTED, CtrlC


def main() -> None:
    ctrl_c = CtrlC()
    try:
        from backroom.cli.running import run_command  # Ctrl-C may come during the imports

        status = run_command(sys.argv[1:])
        ctrl_c.begin_stopping()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BaseException:
        if not ctrl_c.is_stopping:
            raise
        status = INTERRUPTED  # a library has turned Ctrl-C into an error of its own
    sys.exit(status)
