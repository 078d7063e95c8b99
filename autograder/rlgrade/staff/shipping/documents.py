"""Adapts a lab's handout to the course. It relies on headings and tables, not on wording."""

import re
from collections.abc import Collection, Iterator

from rlgrade import course
from rlgrade.authoring.skeleton import reference
from rlgrade.checks.model import Lab, Question
from rlgrade.grading.fitting import dropped
from rlgrade.grading.key import whole_lab
from rlgrade.settings import LabSettings
from rlgrade.staff.shipping import stubs

POINTS_ROW = re.compile(r"^\| *`(?P<id>\w+)` *\| *(?P<points>[\d.]+) *\|", re.MULTILINE)
HEADING = re.compile(r"(#+) ")


def documents(lab: Lab) -> dict[str, str]:
    """The handout's Markdown files, by name."""
    folder, settings = course.public_folder(lab.name), course.settings().lab(lab.name)
    paths = [path for name in ["README.md", *lab.by_hand] for path in folder.glob(name)]
    texts = {p.name: p.read_text(encoding="utf-8") for p in paths if p.suffix == ".md"}
    texts = {name: renamed(text) for name, text in texts.items()}
    guide = (course.ROOT / "docs" / "student.md").read_text(encoding="utf-8")
    if settings == LabSettings():
        return texts | {"GUIDE.md": guide}
    removed = dropped(whole_lab(lab.name), settings)
    texts["README.md"] = _handout(texts["README.md"], lab, settings, removed)
    if "answers.md" in texts:
        texts["answers.md"] = "".join(_written(texts["answers.md"], lab, settings))
    return texts | {"GUIDE.md": _guide(guide, lab, removed)}


def solution(whole: Lab, settings: LabSettings) -> str:
    """The marked reference without the dropped questions. The course's skeleton is made from it."""
    return stubs.without(reference(whole.name), dropped(whole, settings))


def renamed(text: str) -> str:
    """With the course's name and title for each lab. Paths keep the kit's names."""
    names = {}
    for original, settings in course.settings().labs.items():
        if settings.name:
            names[original] = settings.name
        if label := settings.title.partition(":")[0] or settings.name:
            names[re.sub(r"0*(\d+)$", r" \1", original.capitalize())] = label
    if not names:
        return text
    pattern = rf"(?<!assignments/)(?<![^\W_])({'|'.join(map(re.escape, names))})\b"
    return re.sub(pattern, lambda found: names[found[1]], text)


def worth(lab: Lab, question: Question) -> str:
    if question.id in lab.bonus:
        return f"{question.points:g} bonus points"
    return "optional" if question.optional else f"{question.points:g} points"


def _handout(text: str, lab: Lab, settings: LabSettings, removed: Collection[str]) -> str:
    if settings.title:
        text = re.sub(r"\A# .*", lambda _: f"# {settings.title}", text)
    text = "".join(_without_questions(text, {q.id for q in lab.questions}, set(removed)))
    text = "".join(_without_experiments(text, settings.dropped_rows))
    return _with_points(_with_examples(text, lab, removed), lab, _rules(lab, settings, removed))


def _guide(text: str, lab: Lab, removed: Collection[str]) -> str:
    """The student's guide, with this lab's name in its examples."""
    example = re.findall(r"rlgrade check (\w+)", text)[0]
    text = text.replace(f"assignments/{example}", f"assignments/{course.original(lab.name)}")
    return _with_examples(re.sub(rf"(?<!assignments/){example}", lab.name, text), lab, removed)


def _with_examples(text: str, lab: Lab, removed: Collection[str]) -> str:
    """A command that asks for a dropped question gets the first question in its place."""
    first = lab.questions[0].id
    return re.sub(r"( -[qk] |::)(\w+)", lambda m: m[1] + first if m[2] in removed else m[0], text)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its depth as a heading, or 0. A comment in a code block is no heading."""
    in_code = False
    for line in text.splitlines(keepends=True):
        if line.lstrip().startswith("```"):
            in_code = not in_code
        heading = None if in_code else HEADING.match(line)
        yield len(heading[1]) if heading else 0, line


def _first_cell(line: str) -> str:
    return line.split("|")[1].strip() if line.startswith("|") else ""


def _without_questions(text: str, kept: set[str], removed: set[str]) -> Iterator[str]:
    skipping = 0  # the depth of the heading whose section is being left out
    for depth, line in _lines(text):
        named = set(re.findall(r"`(\w+)`", line))
        if depth and (depth <= skipping or named & kept):
            skipping = 0
        if depth and not skipping and named & removed and not named & kept:
            skipping = depth
        if not skipping and _first_cell(line) not in {f"`{id}`" for id in removed}:
            yield _without_dropped_names(line, removed) if depth or POINTS_ROW.match(line) else line


def _without_dropped_names(line: str, removed: set[str]) -> str:
    """Takes the dropped questions out of a list such as "`a`, `b` and `c`"."""

    def shortened(found: re.Match[str]) -> str:
        names = re.findall(r"`(\w+)`", found[0])
        if removed.isdisjoint(names):
            return found[0]
        return ", ".join(f"`{name}`" for name in names if name not in removed)

    return re.sub(r"`\w+`((, and |, | and )`\w+`)*", shortened, line)


def _without_experiments(text: str, rows: dict[str, list[str] | None]) -> Iterator[str]:
    whole = {part for part, variants in rows.items() if variants is None}
    part, its_depth, lists_parts = "", 0, False
    for depth, line in _lines(text):
        if 0 < depth <= its_depth or line.startswith("<!--"):
            part, its_depth = "", 0
        if depth and (found := re.search(r"`--part (\S+)`", line)):
            part, its_depth = found[1], depth
        cell = _first_cell(line)
        lists_parts = cell == "Part" or (lists_parts and line.startswith("|"))
        if lists_parts and set(re.findall(r"[\w-]+", cell)) <= whole:
            continue
        if part not in whole and cell not in (rows.get(part) or []):
            yield line


def _with_points(text: str, lab: Lab, rules: list[str]) -> str:
    points = {question.id: question.points for question in lab.questions}
    lines = text.splitlines(keepends=True)
    for number, line in enumerate(lines):
        if (row := POINTS_ROW.match(line)) and row["id"] in points:
            lines[number] = f"| `{row['id']}` | {points[row['id']]:g} |{line[row.end() :]}"
            last = number
    if lab.written:
        empty = " |" * (lines[last].count("|") - 3)
        lines[last] += f"| written answers | {sum(lab.written.values()):g} |{empty}\n"
    if rules:
        lines[last] += "\n**In this course:**\n\n" + "".join(f"- {rule}\n" for rule in rules)
    return "".join(lines)


def _rules(lab: Lab, settings: LabSettings, removed: Collection[str]) -> list[str]:
    rules = []
    if removed:
        rules.append("Some questions are left out. Only those in the table are graded.")
    if lab.bonus:
        names = ", ".join(f"`{id}`" for id in lab.bonus)
        rules.append(f"The points of {names} are a bonus, which is added to your grade.")
    if settings.allow:
        names = ", ".join(f"`{library}`" for library in settings.allow)
        rules.append(f"Your code may also import {names}. The install brings that version.")
    if not settings.carry_forward:
        rules.append("A mistake costs points in every question that it makes fail.")
    if settings.show_public_score:
        rules.append("Gradescope shows your score on the public checks at once.")
    if limit := settings.submissions_per_day:
        rules.append(f"Gradescope grades at most {limit} of your submissions in any 24 hours.")
    return rules


def _written(text: str, lab: Lab, settings: LabSettings) -> Iterator[str]:
    id = ""
    for depth, line in _lines(text):
        if depth and (found := course.WRITTEN.match(line)):
            id = f"written_{found[1]}"
            if id in lab.written:
                line = f"{line.rstrip()} [{lab.written[id]:g} points]\n"
        if id not in settings.drop:
            yield line
