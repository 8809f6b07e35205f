"""The program of an isolated worker. Requests come on standard input, and replies go to standard output."""

import faulthandler
import os
import pickle
import queue
import signal
import threading
from typing import BinaryIO

from regsift.batch.isolation import JobError, Request
from regsift.errors import RegsiftError

# The parent keeps the time limit. This much later, the child concludes that it has no parent.
_GRACE_SECONDS, _LONGEST_WAIT = 5, 1_000_000


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move to private descriptors, so that nothing a library prints can land among the replies.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    waiting = queue.SimpleQueue[Request]()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    while True:
        request = waiting.get()
        # This watchdog is written in C, so it ends even a job that never lets another thread run.
        faulthandler.dump_traceback_later(
            min(request.timeout, _LONGEST_WAIT) + _GRACE_SECONDS, file=nowhere, exit=True
        )
        _send(replies, _answer(request, replies))
        faulthandler.cancel_dump_traceback_later()
        del request


def _listen(requests: BinaryIO, waiting: queue.SimpleQueue[Request]) -> None:
    """The pipe closes when the parent ends, even by `kill -9`."""
    try:
        while True:
            waiting.put(pickle.load(requests))
    finally:
        os._exit(0)


def _answer(request: Request, replies: BinaryIO) -> bytes:
    def progress(done: int, total: int) -> None:
        _send(replies, pickle.dumps(("progress", (done, total))))

    try:
        function, arguments = pickle.loads(request.call)
        result = function(*arguments, progress=progress) if request.wants_progress else function(*arguments)
        return pickle.dumps(("result", result))
    except RegsiftError as error:
        return pickle.dumps(("error", error))
    except Exception as error:  # noqa: BLE001 - reported to the caller, which goes on with other files
        cause = f"{type(error).__name__}: {error}"[:300]
        return pickle.dumps(("error", JobError(f"regsift failed on it ({cause}). Please report this.")))


def _send(replies: BinaryIO, message: bytes) -> None:
    try:
        replies.write(message)
        replies.flush()
    except OSError:
        os._exit(0)


if __name__ == "__main__":
    main()
