"""Keeps Ctrl-C working beside Polars."""

import signal


def let_ctrl_c_interrupt() -> None:
    """Importing Polars makes system calls go on after Ctrl-C, so that a wait for a lock or a pipe would not end."""
    if hasattr(signal, "siginterrupt"):
        signal.siginterrupt(signal.SIGINT, True)
