"""The process around a command: its start, its signals and its end."""

import gc
import os
import signal
import sys
from typing import NoReturn

lazy import click

from udq.errors import UdqError
lazy from udq.cli import commands, terminal
lazy from udq.printing import printable


def main() -> None:
    udq = _imported()
    try:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, _stop)
        udq(prog_name="udq")
    except terminal.Stopped as stopped:
        signal.signal(stopped.args[0], signal.SIG_DFL)
        signal.raise_signal(stopped.args[0])
    except (UdqError, OSError) as error:
        click.echo("\n".join(map(printable, f"udq: {error}".split("\n"))), err=True)
        sys.exit(terminal.ERROR)


def _imported() -> click.Group:
    # There is nothing to clean up yet, so Ctrl-C can end the process at once, without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Batches already keep every core busy, and BLAS threads would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # After a closed pipe or a kill, the helper of worker processes cleans up for them, and would say so.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    gc.disable()  # Importing makes many objects and no garbage.
    udq = commands.udq
    gc.freeze()
    gc.enable()
    return udq


def _stop(number: int, _: object) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    raise terminal.Stopped(number)
