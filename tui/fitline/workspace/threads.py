"""Work on a thread that does not keep the program from ending, as an executor's would."""

import threading
from collections.abc import Callable
from concurrent.futures import Future


def in_thread[T](work: Callable[[], T]) -> Future[T]:
    future: Future[T] = Future()

    def settle() -> None:
        try:
            future.set_result(work())
        except Exception as error:  # raised again by `result`
            future.set_exception(error)

    threading.Thread(target=settle, daemon=True).start()
    return future
