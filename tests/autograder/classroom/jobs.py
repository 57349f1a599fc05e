"""Jobs for worker processes, which must be able to import them."""

import errno
import os
import time
from pathlib import Path

from labirinto.autograder.running.errors import SetupError
from labirinto.common.errors import InputError
from labirinto.common.language import _


def obey(order):
    if order == "die":
        os._exit(1)
    if order == "refuse":
        raise SetupError("no JDK")
    if order == "fill":
        raise OSError(errno.ENOSPC, "No space left on device")
    if order == "misread":
        raise InputError("one student's file")
    if isinstance(order, Path):
        try:
            order.write_bytes(b"started")
            while True:
                time.sleep(0.05)
        finally:
            order.write_bytes(b"cleaned up")
    return _("error") if order == "speak" else 1 // order
