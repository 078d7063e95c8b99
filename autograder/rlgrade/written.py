"""Splits a student's written answers by question, and leaves out the questions' own words.

It ships to students for `check`, so it needs only the standard library.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rlgrade import course

FILE = "answers.md"
UNPLACED = ""  # in place of an id, for text that stands under no question
QUOTED = 5  # so many of a question's words in a row are a quotation, and fewer may be an answer
WORD = re.compile(r"[^\W_]+")
NUMBERED = re.compile(
    r"(?P<frame> ?(?:#{1,6} *)?[*_]{0,3})"
    r"(?P<label>(?:q|question|answer|ans|problem|exercise|task|written)[ ._#]{0,2})?"
    r"[(\[]?(?P<number>\d{1,2})(?P<end>\\?[.):\]](?!\d)| ?[-–—] |(?=[\s*_]|$))",
    re.IGNORECASE,
)
PROMPT = re.compile(r"^[> ]*([*_]{0,3})(?:(?:your|my) )?answer(?::\1|\1:) *", re.IGNORECASE)
COMMENT = re.compile(r"<!--.{0,2000}?-->", re.DOTALL)
PLACEHOLDERS = ("", "todo", "tbd", "your answer here")


@dataclass(frozen=True)
class Question:
    number: int
    title: str
    text: str  # in Markdown

    @property
    def id(self) -> str:
        return f"written_{self.number}"


@dataclass(frozen=True)
class _Start:
    """A line at which an answer may begin."""

    line: int
    number: int
    rest: str  # what follows the number
    style: tuple[str, bool, str] = ("", False, "")  # its frame, whether labelled, and its end
    certain: bool = False  # it has the question's own words


def questions(sheet: str) -> list[Question]:
    """Those of a blank answers.md: one for each numbered heading."""
    parts = course.WRITTEN.split(sheet)[1:]
    found = []
    for number, section in zip(parts[::2], parts[1::2], strict=True):
        title, _, text = section.partition("\n")
        found.append(Question(int(number), title.strip(), text.strip()))
    return found


def split(text: str, sheet: str) -> dict[str, str]:
    """The student's own Markdown for each question that was found, and for UNPLACED."""
    asked = questions(sheet)
    answers = _split(text.splitlines(), asked, course.WRITTEN.split(sheet)[0])
    # Some leave the sheet as it is, and write all their answers below it.
    if asked and [id for id, own in answers.items() if id and own] == [asked[-1].id]:
        lines = answers[asked[-1].id].splitlines()
        starts = _starts(lines, asked)
        if len(starts) == len(asked) or (len(starts) > 1 and starts[0].style[1]):
            below = _split(lines, asked, "")
            before = "\n\n".join([answers[UNPLACED], below.pop(UNPLACED)]).strip()
            return answers | {asked[-1].id: "", UNPLACED: before} | below
    return answers


def names_questions(text: str, sheet: str) -> bool:
    """Is it plain that its numbers are the questions', and not those of some other list?"""
    asked = questions(sheet)
    starts = _starts(text.splitlines(), asked)
    return len(starts) == len(asked) or any(start.certain or start.style[1] for start in starts)


def still_blank(blank: list[Question]) -> str:
    numbers = ", ".join(str(question.number) for question in blank)
    return f"Written answers that are still blank: {numbers}."


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def _split(lines: list[str], asked: list[Question], preface: str) -> dict[str, str]:
    starts = _starts(lines, asked)
    ends = [*(start.line for start in starts), len(lines)]
    answers = {UNPLACED: _own(lines[: ends[0]], preface)}
    by_number = {question.number: question for question in asked}
    for start, end in zip(starts, ends[1:], strict=True):
        question, body = by_number[start.number], lines[start.line + 1 : end]
        if start.style == ("", False, start.style[2]):  # a list's item has its body indented
            body = [re.sub(r"^( {1,4}|\t)", "", line) for line in body]
        answers[question.id] = _own([start.rest, *body], question.text)
    return answers


def _starts(lines: list[str], asked: list[Question]) -> list[_Start]:
    """One for each question that can be found. A number may also be a list's, inside an answer."""
    possible = list(_possible(lines, asked))
    chosen = {start.number: start for start in reversed(possible) if start.certain}
    marked = [start for start in possible if start.style[0] or start.style[1]]
    if not chosen and not marked and [start.number for start in possible] == [1] * len(asked):
        # Markdown counts by itself, so a list may have `1.` all the way down.
        return [_Start(s.line, q.number, s.rest) for s, q in zip(possible, asked, strict=True)]
    # The questions are numbered in the style that comes first. Lists inside them come later.
    first = next(iter([*sorted(chosen.values(), key=lambda s: s.line), *marked, *possible]), None)
    if not first:
        return []
    if not chosen and possible[0].number < first.number:
        first = possible[0]
    alike = [start for start in possible if start.style == first.style]
    labelled = [start for start in possible if start.style[1]]
    for start in [*_outermost(alike), *labelled]:
        if start.style[0] or _is_in_order(start, chosen):
            chosen.setdefault(start.number, start)
    # Someone may type one number in another style: `2)` between `1.` and `3.`.
    for start in _outermost([s for s in possible if s.style[0] == first.style[0]]):
        if {start.number - 1, start.number + 1} <= chosen.keys() and _is_in_order(start, chosen):
            chosen.setdefault(start.number, start)
    numbers = {question.number for question in asked}
    return sorted((s for s in chosen.values() if s.number in numbers), key=lambda s: s.line)


def _is_in_order(start: _Start, chosen: dict[int, _Start]) -> bool:
    return all((s.line < start.line) == (s.number < start.number) for s in chosen.values())


def _outermost(starts: list[_Start]) -> Iterator[_Start]:
    """Without the lists inside answers, which begin again at 1."""
    numbers = [start.number for start in starts]
    # Where each number last stands without the number before it.
    resumed = {n: at for at, n in enumerate(numbers) if at and numbers[at - 1] != n - 1}
    outer = inner = 0
    for at, start in enumerate(starts):
        goes_on = inner > 0 and start.number == inner + 1
        comes_again = resumed.get(start.number, 0) > at
        if (outer and start.number == 1) or (goes_on and (start.number <= outer or comes_again)):
            inner = start.number
            if (
                start.style[0] and start.number == 1 and numbers.index(1) == at
            ):  # headings, in another order
                yield start
        else:
            outer, inner = start.number, 0
            yield start


def _possible(lines: list[str], asked: list[Question]) -> Iterator[_Start]:
    titles = {_title(question.title): question.number for question in asked}
    openings = {tuple(words(q.text)[: 2 * QUOTED]): q.number for q in asked if q.text}
    fences = [at for at, line in enumerate(lines) if line.lstrip().startswith(("```", "~~~"))]
    in_code = {at for a, b in zip(fences[::2], fences[1::2], strict=False) for at in range(a, b)}
    for at, line in enumerate(lines):
        if at in in_code:
            continue
        number, rest, style = 0, line, ("", False, "")
        if match := NUMBERED.match(line):
            frame, end = match["frame"].replace(" ", ""), match["end"].strip()
            after = line[match.end() :]
            if frame or end or (match["label"] and not after.strip()):
                number, style = int(match["number"]), (frame, bool(match["label"]), end)
                rest = after.replace(frame.lstrip("#"), "", 1).lstrip(" .:")
        is_set_off = number or line.startswith(("#", "**", "__")) or line[:1].isdigit()
        if is_set_off and _title(rest) in titles:
            yield _Start(at, titles[_title(rest)], "", style, certain=True)
        elif number and not 0 < number <= max(titles.values(), default=0):
            continue
        elif number:
            yield _Start(at, number, rest, style)
        elif opening := openings.get(tuple(words(line)[: 2 * QUOTED])):
            yield _Start(at, opening, line, ("", True, "quoted"))


def _title(text: str) -> tuple[str, ...]:
    """Its words, without a closing `(part 2)` or `[3 points]`."""
    return tuple(words(re.split(r" \((?:parts? )|\[", text.replace("\\", ""))[0]))


def _own(lines: list[str], given: str) -> str:
    """Without the given text, even if that was wrapped anew or the answer goes on in its line."""
    whole = f" {' '.join(words(given))} "
    given_lines = [words(line) for line in given.splitlines()]
    kept, quoted = [], ""  # `quoted` is the run of given words that the last lines held
    for line in lines:
        line = PROMPT.sub("", line)
        said = words(line)
        run = " ".join([*quoted.split(), *said])
        if not said:
            kept.append(line)
        elif quoted and f" {run} " in whole:
            quoted = run
        elif said in given_lines or (len(said) >= QUOTED and f" {' '.join(said)} " in whole):
            quoted = " ".join(said)
        else:
            kept.append(_after_question(line, quoted, given))
            quoted = ""
    text = re.sub(r"\A(?:[-=>*_ \t]*\n)+", "", "\n".join(kept)).rstrip()
    return "" if " ".join(words(COMMENT.sub("", text))) in PLACEHOLDERS else text


def _after_question(line: str, quoted: str, given: str) -> str:
    """The rest of a line that begins with the end of one of the question's paragraphs."""
    for paragraph in given.split("\n\n"):
        left = words(f" {' '.join(words(paragraph))} ".rpartition(f" {quoted} ")[2])
        if (quoted or len(left) >= QUOTED) and left and words(line)[: len(left)] == left:
            end = list(WORD.finditer(line))[len(left) - 1].end()
            return PROMPT.sub("", re.sub(r"^\S* *", "", line[end:]))
    return line
