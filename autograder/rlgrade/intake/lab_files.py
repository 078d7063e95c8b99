"""Decides which lab a file belongs to, by comparing its name and code with the skeletons."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache

from rlgrade import course
from rlgrade.submission import defined

# Code that Notepad, a mail program or a browser saved under a second suffix is still code.
CODE = re.compile(r"\.(py|ipynb)(\.txt|\.json)?\Z", re.IGNORECASE)
MIN_FRACTION = 0.5  # a file that defines this share of a lab's names belongs to that lab


def is_code(name: str) -> bool:
    return bool(CODE.search(name))


def without_second_suffix(name: str) -> str:
    return CODE.sub(r".\1", name)


def has_exact_name(lab: str, name: str) -> bool:
    return name.lower().endswith((".py", ".ipynb")) and CODE.sub("", name).lower() in _names(lab)


def _names(lab: str) -> set[str]:
    """The course's name for the lab, and the kit's, which still counts."""
    return {name.lower() for name in course.both_names(lab)}


def spellings(lab: str) -> str:
    """A pattern for the lab's name as people write it: with a space, or without its zero."""
    parts = re.findall(r"[^\W\d_]+|\d+", lab)
    return r"[\W_]*".join(rf"0*{int(part)}(?!\d)" if part.isdigit() else part for part in parts)


def is_named_like_lab(lab: str, name: str) -> bool:
    """The lab's name, perhaps with what a browser, a platform or a file manager adds to it."""
    either = "|".join(map(spellings, _names(lab)))
    pattern = rf"(copy[ _]of[ _])?({either})(\.py)?(\W|_|\d|copy)*"
    return is_code(name) and bool(re.fullmatch(pattern, CODE.sub("", name), re.IGNORECASE))


@dataclass(frozen=True)
class Outline:
    """Read with patterns, not parsed, because the code may be broken."""

    names: frozenset[str]  # the functions and classes at its top level
    imports: frozenset[str]  # every word on a line that imports
    body: frozenset[str]  # its indented lines
    stubs: int

    @classmethod
    def of(cls, code: str) -> Outline:
        lines = [line.partition("#")[0].rstrip() for line in code.split("\n")]
        imports = [line for line in lines if line.lstrip().startswith(("import ", "from "))]
        return cls(
            frozenset(defined(code)),
            frozenset(re.findall(r"\w+", " ".join(imports))),
            frozenset("".join(line.split()) for line in lines if line[:1].isspace()),
            sum("raise NotImplementedError" in line for line in lines),
        )


def skeletons() -> dict[str, Outline]:
    """The outline of every installed lab's skeleton, under each of the lab's names."""
    outlines = dict(_stored_skeletons())
    for lab, settings in course.settings().labs.items():
        if settings.skeleton:
            outlines[lab] = outlines[settings.name or lab] = _outline(settings.skeleton)
    return outlines


_outline = cache(Outline.of)


@cache
def _stored_skeletons() -> dict[str, Outline]:
    paths = [folder / f"{folder.name}.py" for folder in (course.ROOT / "assignments").iterdir()]
    return {
        path.stem: Outline.of(path.read_text(encoding="utf-8"))
        for path in sorted(paths)
        if path.is_file()
    }


def fraction_defined(lab: str, names: frozenset[str]) -> float:
    """The fraction of the lab's functions and classes that are among `names`."""
    wanted = {name for name in skeletons()[lab].names if not name.startswith("_")}
    return len(wanted & names) / len(wanted)


def other_lab(lab: str, name: str, names: frozenset[str]) -> str:
    """The lab that a file clearly belongs to, if that is not `lab`. Code counts before its name."""
    if fraction_defined(lab, names) >= MIN_FRACTION:
        return ""
    others = [course.settings().renamed(o) for o in skeletons() if o.lower() not in _names(lab)]
    by_code = [other for other in others if fraction_defined(other, names) >= MIN_FRACTION]
    by_name = [other for other in others if is_named_like_lab(other, name)]
    if is_named_like_lab(lab, name):  # the course may number its labs differently
        by_name = []
    return next(iter(by_code + by_name), "")


def is_untouched(lab: str, outline: Outline) -> bool:
    return outline.body <= skeletons()[lab].body and outline.stubs >= skeletons()[lab].stubs
