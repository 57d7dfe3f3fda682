"""Starts the server on the standard streams."""

import gc
import logging
import os
import sys

# Compiled code keeps the interpreter's lock, so the thread that reads must get its turn soon after each step.
_SWITCH_INTERVAL = 0.0005


def serve() -> int:
    """Returns the exit status."""
    # The protocol gets descriptors of its own, so that a stray print lands in the editor's log.
    incoming, outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    os.dup2(2, 1)
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    sys.setswitchinterval(_SWITCH_INTERVAL)

    # The protocol's types are many objects that never die: collecting among them only costs time.
    gc.disable()
    from html_nesting_ls.server.connection import Connection
    from html_nesting_ls.server.loop import Loop

    gc.freeze()
    gc.enable()
    return Loop(Connection(incoming, outgoing)).run()
