"""The errors that are reported as a sentence, with no traceback."""


class UserError(Exception):
    """The command cannot go on. The message names the cause and the way out."""


class Ungradable(UserError):
    """A submission holds nothing that can be graded."""
