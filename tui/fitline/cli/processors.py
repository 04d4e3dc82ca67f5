"""Share many small jobs among the processors. Threads cannot, and multiprocessing takes too long to start."""

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Sequence

JOBS_FOR_A_PROCESS = 32  # fewer are done before one has started


def share_out[Job, Done](work: Callable[[Sequence[Job]], Iterable[Done]], jobs: Sequence[Job]) -> list[Done]:
    """As `work(jobs)`, which gives a result for each job and has no other effect. Only Linux forks safely."""
    count = min(os.process_cpu_count() or 1, len(jobs) // JOBS_FOR_A_PROCESS) if sys.platform == "linux" else 1
    if count < 2:
        return list(work(jobs))
    waiting = [_begin(work, jobs[first::count]) for first in range(1, count)]
    shares = [list(work(jobs[::count])), *(wait() for wait in waiting)]
    return [shares[at % count][at // count] for at in range(len(jobs))]


def _begin[Job, Done](work: Callable[[Sequence[Job]], Iterable[Done]], jobs: Sequence[Job]) -> Callable[[], list[Done]]:
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            os.close(reading)
            with open(writing, "wb") as pipe:
                pickle.dump(list(work(jobs)), pipe)
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)

    def wait() -> list[Done]:
        """Jobs that failed are done again here, so that their error is raised in the usual way."""
        with open(reading, "rb") as pipe:
            sent = pipe.read()
        return list(work(jobs)) if os.waitpid(child, 0)[1] else list(pickle.loads(sent))

    return wait
