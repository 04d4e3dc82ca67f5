"""Put off work that libraries do as they are imported until it is needed, which for most of it is never."""

import dataclasses
import sys
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

# Each module, and the names that its importer takes from it. None is a package.
UNNEEDED = {
    "numpy._core._add_newdocs": (),  # docstrings
    "ssl": (),  # asyncio's networking
    "asyncio.sslproto": (),
    # Textual's command palette. The app has its own.
    "textual.command": (
        "CommandListItem",
        "CommandPalette",
        "DiscoveryHit",
        "Hit",
        "Hits",
        "Provider",
        "SimpleProvider",
    ),
    "PIL.Image": (),  # plotext's pictures
    "PIL.ImageOps": (),
    "PIL.ImageSequence": (),
    "plotext._tests.run": ("test",),
    "plotext.prettydoc._tests.run": ("test",),
}


@cache
def defer_unneeded() -> None:
    """For the command only, as early as may be. A program that imports fitline keeps its libraries as they are."""
    for module, names in UNNEEDED.items():
        sys.modules.setdefault(module, Deferred(module, names))
    # Before Python 3.13, each of a dataclass's six methods is compiled apart, and few are ever called.
    if create := vars(dataclasses).get("_create_fn"):
        vars(dataclasses)["_create_fn"] = partial(_at_first_call, create)


class Deferred(ModuleType):
    """Like a module from importlib's LazyLoader, but these names can be imported from it without loading it."""

    def __init__(self, module: str, names: tuple[str, ...]) -> None:
        super().__init__(module)
        vars(self).update({name: _Name(self, name) for name in names})

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # the import system and `inspect` look for these in any module
            raise AttributeError(name)
        return getattr(_load(self), name)


class _Name:
    """Stands in for a class or a function."""

    def __init__(self, module: Deferred, name: str) -> None:
        self.__module, self.__name = module, name

    def __getattr__(self, name: str) -> Any:
        return getattr(getattr(_load(self.__module), self.__name), name)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return getattr(_load(self.__module), self.__name)(*args, **kwargs)

    def __mro_entries__(self, bases: object) -> tuple[()]:
        """A subclass goes without this base, so it must be one that is never used, as the palette's for themes is."""
        return ()


def _load(module: Deferred) -> ModuleType:
    if sys.modules.get(module.__name__) is module:
        del sys.modules[module.__name__]
    return import_module(module.__name__)


def _at_first_call(create: Callable[..., Any], name: str, *source: Any, **scope: Any) -> Callable[..., Any]:
    created = cache(partial(create, name, *source, **scope))

    def method(*args: Any, **kwargs: Any) -> Any:
        return created()(*args, **kwargs)

    method.__name__ = name
    return method
