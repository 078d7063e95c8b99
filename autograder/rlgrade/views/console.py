"""Text for a console or a pipe that cannot show all of Unicode, as is usual on Windows."""

import codecs
import io
import os
import re
import shlex
import sys
import unicodedata

SPELLED = "rlgrade spelled"  # the name of our handler for encoding errors
# Most signs become one character, so that drawings stay aligned.
SIGNS = dict(zip("✓✗·↑→↓←−×“”", '+x-^>v<-x""', strict=True)) | {"±": "+/-", "√": "sqrt", "²": "^2"}


def _spell(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    if greek := re.fullmatch(r"GREEK SMALL LETTER (\w+)", unicodedata.name(letter, "")):
        return greek[1].lower().replace("lamda", "lambda"), error.start + 1
    return SIGNS.get(letter, ascii(letter)[1:-1]), error.start + 1


codecs.register_error(SPELLED, _spell)


def spell_what_cannot_be_shown() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELLED)


def command_line(words: list[str], windows: bool = os.name == "nt") -> str:
    """As it can be typed. cmd.exe knows only double quotes, and PowerShell takes those too."""
    if not windows:
        return shlex.join(words)
    return " ".join(word if re.fullmatch(r"[\w.:/\\-]+", word) else f'"{word}"' for word in words)
