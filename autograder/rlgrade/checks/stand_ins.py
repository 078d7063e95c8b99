"""For scenarios: puts known values in the place of the student's, so that a fault costs once."""

import inspect
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from copy import deepcopy
from typing import Any

import numpy as np

from rlgrade.checks.comparison import agree, numbers_in
from rlgrade.checks.data import plain
from rlgrade.checks.driving import replaced
from rlgrade.checks.model import TOLERANCE
from rlgrade.checks.observations import note


def fill(agent: Any, **tables: np.ndarray) -> None:
    """Write in place, since the agent may hold other references to a table. Else replace it."""
    for name, table in tables.items():
        note(f"agent.{name} is set to", table)
        if isinstance(held := getattr(agent, name), np.ndarray) and held.shape == table.shape:
            held[...] = table
    for name, table in tables.items():
        if not np.array_equal(np.float32(getattr(agent, name)), table.astype(np.float32)):
            setattr(agent, name, table.copy())


def overruled(lab: Any, name: str, answers: Sequence[Any]) -> AbstractContextManager[None]:
    """Within the block, the student's function is correct on the calls that `draw.answers` listed.

    Where it is right already, its own result stands, with the type that its callers expect.
    """
    own = getattr(lab, name, None)
    if own is None or not answers:
        return nullcontext()
    listed = [(plain(args), answer) for args, answer in answers]

    def _stand_in(*args: Any, **kwargs: Any) -> Any:
        given = plain(inspect.signature(own).bind(*args, **kwargs).args if kwargs else args)
        for known, answer in listed:
            if len(given) >= len(known) and all(map(_close, given, known)):
                with suppress(Exception):
                    result = own(*deepcopy(args), **deepcopy(kwargs))
                    if _close(plain(result), plain(answer)):
                        return result
                return deepcopy(answer)
        return own(*args, **kwargs)

    return replaced(lab, name, _stand_in)


def _close(got: Any, want: Any) -> bool:
    return agree(got, want, TOLERANCE * max(map(abs, numbers_in(want)), default=0))
