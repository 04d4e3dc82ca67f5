"""Set the process up for a short life. Start-up is most of what a user waits for."""

import gc
import os
import sys
from importlib import import_module


def prepare() -> None:
    """Call before numpy is imported."""
    # BLAS threads, and collecting garbage during imports, only add to the wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    # pyarrow's allocator would reserve a gigabyte at once, and abort where `ulimit` forbids that.
    os.environ.setdefault("MIMALLOC_ARENA_RESERVE", "32MiB")


def import_numpy() -> None:
    """Without its help texts, or the parts of the standard library that it seldom uses: a fifth of its time.

    Deep within other imports, it would also straddle the end of the interpreter's first block of frames, which then
    maps and unmaps another a thousand times over.
    """
    mode = sys.get_lazy_imports()
    sys.set_lazy_imports_filter(_can_wait)
    sys.set_lazy_imports("all")
    try:
        import_module("numpy")
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(None)


def _can_wait(_importer: str | None, module: str, names: tuple[str, ...] | None) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names or "_add_newdocs" in (names or ())
