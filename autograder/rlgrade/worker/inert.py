"""Stand-ins for the libraries that show things. They accept any use, and show nothing."""

import builtins
import dis
import importlib.abc
import itertools
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from rlgrade.submission import whole_code

LIBRARIES = {
    *("tqdm", "rich", "alive_progress", "fastprogress", "progressbar"),
    *("matplotlib", "matplotlib_inline", "mpl_toolkits", "pylab", "seaborn", "livelossplot"),
    *("plotly", "bokeh", "altair", "graphviz", "IPython", "ipywidgets", "ipympl"),
    *("colorama", "termcolor", "tabulate", "prettytable"),
    *("PIL", "imageio", "pygame", "tkinter", "turtle", "curses", "winsound"),
}
OUR_THREAD = "rlgrade"  # the name of each thread that the kit starts beside submitted code
_real_sleep = time.sleep


class Inert:
    """A figure, an axis, a widget, or a function that makes one."""

    def __init__(self, *args: Any, **options: Any) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Working(WORKING[name]) if name in WORKING else Inert()

    def __call__(self, *args: Any, **options: Any) -> Any:
        if len(args) == 1 and not options and isinstance(args[0], FunctionType | type):
            return args[0]  # as a decorator
        return Inert()

    def __iter__(self) -> Iterator[Any]:
        """As many items as the caller unpacks, as in `counts, edges, bars = plt.hist(x)`."""
        caller = sys._getframe(1)
        operation, number = caller.f_code.co_code[caller.f_lasti : caller.f_lasti + 2]
        count = {"UNPACK_SEQUENCE": number, "UNPACK_EX": 255}.get(dis.opname[operation], 1)
        return iter([Inert() for _ in range(count)])

    def __mro_entries__(self, bases: tuple) -> tuple[type, ...]:
        return (Inert,)

    def __add__(self, other: Any) -> Any:
        return other if isinstance(other, str) else Inert()  # a colour's code plus some text

    __radd__ = __add__


def _answer(names: str, answer: Callable[[Any], Any]) -> None:
    for name in names.split():
        setattr(Inert, f"__{name}__", lambda self, *args, **options: answer(self))


_answer("getitem next neg pos abs invert round array_ufunc array_function", lambda _: Inert())
_answer("sub mul truediv floordiv mod pow matmul and or", lambda _: Inert())
_answer("rsub rmul rtruediv rfloordiv rmod rpow rmatmul rand ror", lambda _: Inert())
_answer("lt le gt ge contains instancecheck exit", lambda _: False)
_answer("setitem delitem", lambda _: None)
_answer("str repr format", lambda _: "")
_answer("len int index", lambda _: 1)
_answer("float", lambda _: 1.0)
_answer("bool", lambda _: True)
_answer("enter", lambda self: self)


class Bar(Inert):
    """A progress bar. It yields its items and keeps its count, since a loop may depend on both."""

    def __init__(self, iterable: Any = None, *args: Any, **options: Any) -> None:
        self.iterable = options.get("sequence", iterable)
        self.n = options.get("initial", 0)
        self.total = options.get("total")
        if self.total is None and hasattr(self.iterable, "__len__"):
            self.total = len(self.iterable)

    def __call__(self, iterable: Any, *args: Any, **options: Any) -> "Bar":
        return Bar(iterable)

    def __iter__(self) -> Iterator[Any]:
        for item in self.iterable:
            yield item
            self.n += 1

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self.iterable)

    def __len__(self) -> int:
        return self.total or 0

    def update(self, n: Any = 1, *args: Any, **options: Any) -> None:
        self.n += n

    def reset(self, total: Any = None) -> None:
        self.n = 0
        if total is not None:
            self.total = total


class _Working(Inert):
    """One of the few functions and classes whose result a program goes on to compute with."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self._function(*args, **options)

    def __mro_entries__(self, bases: tuple) -> tuple[type, ...]:
        return (self._function if isinstance(self._function, type) else Inert,)


def _axes(nrows: int = 1, ncols: int = 1, *, squeeze: bool = True, **options: Any) -> Any:
    """Stand-in axes in the real shape, since a loop over them may index the student's arrays."""
    axes = np.empty((nrows, ncols), dtype=object)
    for place in np.ndindex(axes.shape):
        axes[place] = Inert()
    return axes.squeeze()[()] if squeeze else axes


def _map(function: Callable[..., Any], *iterables: Iterable, **options: Any) -> list:
    return list(map(function, *iterables))


BARS = "tqdm tqdm_notebook tqdm_gui tqdm_rich track progressbar ProgressBar progress_bar"
WORKING: dict[str, Callable[..., Any]] = {
    **dict.fromkeys([*BARS.split(), "master_bar", "alive_it"], Bar),
    **dict.fromkeys(["trange", "tnrange"], lambda *args, **options: Bar(range(*args))),
    **dict.fromkeys(["tmap", "thread_map", "process_map"], _map),
    "tenumerate": lambda iterable, start=0, **options: enumerate(iterable, start),
    "tzip": lambda *iterables, **options: zip(*iterables, strict=False),
    "product": lambda *iterables, repeat=1, **options: itertools.product(*iterables, repeat=repeat),
    "subplots": _axes,  # a figure's
    "colored": lambda text, *args, **options: str(text),
    "tabulate": lambda *args, **options: "",
    **dict.fromkeys(["pixels3d", "array3d"], lambda surface: np.zeros((1, 1, 3), np.uint8)),
}


class _Module(ModuleType):
    __version__ = "0.0"

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return _undefined_names(sys._getframe(1).f_globals)
        if self.__name__.endswith("pylab") and name in np.__all__:
            return getattr(np, name)
        if self.__name__.endswith(("pyplot", "pylab")) and name == "subplots":
            return lambda *args, **options: (Inert(), _axes(*args, **options))
        if name in ("pyplot", "pylab"):
            return _Module(name)
        return getattr(Inert(), name)


def _undefined_names(importer: dict[str, Any]) -> list[str]:
    """What `from library import *` gives: every name that the file uses and does not yet have."""
    if "__file__" not in importer or importer["__name__"].startswith("importlib"):
        return []
    path = Path(importer["__file__"])
    used = set(re.findall(r"(?<![\w.])[A-Za-z]\w*", whole_code(path.name, path.read_bytes())))
    return sorted(used - importer.keys() - vars(builtins).keys())


class Finder(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, libraries: set[str] = LIBRARIES) -> None:
        self.libraries = libraries

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # A real package of that name has a path, and keeps its own modules.
        if name.partition(".")[0] in self.libraries and not path:
            return ModuleSpec(name, self, is_package=True)
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Module(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def install(libraries: set[str] = LIBRARIES) -> None:
    """Make showing things inert in this process, for good, whatever is installed."""
    for name in list(sys.modules):
        if name.partition(".")[0] in libraries:
            del sys.modules[name]
    sys.meta_path.insert(0, Finder(libraries))
    add_notebook_names()
    time.sleep = _sleep
    os.system = lambda command: 0  # `clear` or `cls`, between an animation's frames


def add_notebook_names() -> None:
    vars(builtins).update(display=Inert(), get_ipython=Inert())


def _sleep(seconds: Any) -> None:
    """Return at once, unless the student's code has other threads that may need the time."""
    main = threading.main_thread()
    if any(thread is not main and thread.name != OUR_THREAD for thread in threading.enumerate()):
        _real_sleep(seconds)
