"""Fixtures that the tests share."""

import _thread
import signal
import threading
from collections.abc import Callable

import pytest

# A shell starts a background job with SIGINT ignored, and the tests of Ctrl-C would wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def interrupt() -> Callable[[Callable[[], object]], KeyboardInterrupt]:
    """Press Ctrl-C during a call, from a Python thread that runs only if the GIL is released."""

    def during(call: Callable[[], object]) -> KeyboardInterrupt:
        try:
            threading.Timer(0.05, _thread.interrupt_main).start()
            call()
        except KeyboardInterrupt as error:
            return error
        raise AssertionError("the call was not interrupted")

    return during
