"""The errors that are reported as a sentence, with no traceback."""

from importlib.util import find_spec


class UserError(Exception):
    """The command cannot go on. The message names the cause and the way out."""


class Ungradable(UserError):
    """A submission holds nothing that can be graded."""


def require(module: str, extra: str, purpose: str) -> None:
    """Refuse to go on without one of the optional dependencies, and say how to get it."""
    if not find_spec(module):
        raise UserError(
            f"{purpose} needs the extra [{extra}]. Run `make setup` in the repository, or install "
            f"the wheel again with [{extra}] after its file name."
        )
