"""Calling one of the student's functions so that only its own faults show."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.model import Wrong
from rlgrade.checks.reading import show

# Right answers for a helper, as (arguments, result).
Answers = Sequence[Sequence[Any]]


def alike(got: Any, want: Any) -> bool:
    """Whether plain data is all but equal to these numbers, which may be nested unevenly."""
    if isinstance(want, list):
        return isinstance(got, list) and len(got) == len(want) and all(map(alike, got, want))
    return isinstance(got, int | float) and abs(got - want) <= 2e-6 * max(1, abs(want))


def untouched(function: Callable[..., Any], **arguments: Any) -> Any:
    """Call with these arguments, in this order, and complain if that changes any of them."""
    before = plain(arguments)
    result = plain(function(*arguments.values()))
    require_unchanged(before, arguments)
    return result


def require_unchanged(before: dict[str, Any], arguments: dict[str, Any]) -> None:
    for name, value in plain(arguments).items():
        if value != before[name]:
            raise Wrong(
                f"`{name}` should be left as it was, but became {show(value)}", f"{name} changed"
            )


@contextmanager
def mended(lab: ModuleType, **helpers: Answers) -> Iterator[None]:
    """Where one of these helpers would get a listed answer wrong, it gives the right one instead.

    So a helper's fault costs its own question, and not every question that calls it.
    """
    with ExitStack() as stack:
        for name, answers in helpers.items():
            if hasattr(lab, name):
                stack.enter_context(replaced(lab, name, _mend(getattr(lab, name), answers)))
        yield


def _mend(own: Callable[..., Any], answers: Answers) -> Callable[..., Any]:
    def helper(*args: Any, **kwargs: Any) -> Any:
        given = plain(inspect.signature(own).bind(*args, **kwargs).args if kwargs else args)
        for arguments, right in answers:
            if alike(given, list(arguments)):
                with suppress(Exception):  # on copies, in case it edits them
                    result = own(*map(_copy, args), **{k: _copy(v) for k, v in kwargs.items()})
                    if alike(plain(result), right):
                        return result
                return np.array(right, float)
        return own(*args, **kwargs)

    return helper


def _copy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    return list(map(_copy, value)) if isinstance(value, list) else value
