"""Run jobs on several threads, and give their results in order. concurrent.futures is slower to import than this is."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from queue import SimpleQueue

from fitline.files.options import THREADS
from fitline.files.sources.chunks import Signal


def in_order[Result](jobs: Iterator[Callable[[], Result] | Signal]) -> Iterator[Result | Signal]:
    """A signal is passed on once every job before it is done."""
    waiting: SimpleQueue[tuple[Callable[[], Result], SimpleQueue[Result | BaseException]] | None] = SimpleQueue()
    ahead: deque[SimpleQueue[Result | BaseException]] = deque()

    def work() -> None:
        while task := waiting.get():
            try:
                task[1].put(task[0]())
            except BaseException as error:
                task[1].put(error)

    def results(leaving: int) -> Iterator[Result]:
        while len(ahead) > leaving:
            if isinstance(result := ahead.popleft().get(), BaseException):
                raise result
            yield result

    workers = [threading.Thread(target=work, daemon=True) for _ in range(THREADS)]
    try:
        try:
            for worker in workers:
                worker.start()
        except RuntimeError:  # no room for a thread's stack
            raise MemoryError from None
        for job in jobs:
            if isinstance(job, Signal):
                yield from results(0)
                yield job
            else:
                ahead.append(SimpleQueue())
                waiting.put((job, ahead[-1]))
                yield from results(2 * THREADS)
        yield from results(0)
    finally:
        for _ in workers:
            waiting.put(None)
        for worker in workers:
            if worker.is_alive():
                worker.join()
