"""Compares students' names and ids, as different platforms and spreadsheets write them."""

import re
import unicodedata
from collections import Counter


def id_forms(id: str) -> list[str]:
    """As written, and then as the number that a spreadsheet makes of it."""
    id = id.casefold().removeprefix("#")  # Brightspace puts this before every id
    digits = re.fullmatch(r"""(?:'|=")?0*(\d+)([.,]0+|")?""", id)
    return [id, f"number {digits[1]}"] if digits else [id]


def name_forms(name: str) -> list[str]:
    """`Lovelace, Ada`, `ada_lovelace` and Canvas's `lovelaceada` have a form in common."""
    words = _words(name)
    return ["".join(words), "".join(sorted(words))]


def resemble(in_download: str, in_gradebook: str) -> bool:
    """True if the two names have a word in common, or cannot be compared."""
    words = [word for word in _words(in_gradebook) if len(word) > 1]
    if not words or re.search("[\udc80-\udcff]", in_gradebook):  # not UTF-8, so not readable
        return True
    joined = "".join(_words(in_download))
    # A download may have dropped the accents, or the letters that have them.
    spellings = [(word, _ascii(word), _ascii(unicodedata.normalize("NFD", word))) for word in words]
    return any(spelling and spelling in joined for each in spellings for spelling in each)


def has_other_letters(in_download: str, in_gradebook: str) -> bool:
    """True for `lisgroup` and `Li, Bo`, although they resemble each other."""
    first, second = (
        Counter(re.findall(r"[a-z\d]", unicodedata.normalize("NFD", name.casefold())))
        for name in (in_download, in_gradebook)
    )
    return bool(second and first - second)


def _words(name: str) -> list[str]:
    name = re.sub("['’]", "", unicodedata.normalize("NFKC", name).casefold())
    return re.split(r"[\s,._-]+", name)


def _ascii(word: str) -> str:
    return word.encode("ascii", "ignore").decode()
