"""A small generated class, which shows what `grade` makes of each kind of submission."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial

from rlgrade import course, written
from rlgrade.authoring.mistakes import Mistake, known_mistakes
from rlgrade.authoring.skeleton import BLOCK, reference, skeleton
from rlgrade.errors import UserError
from rlgrade.grading.key import load_lab
from rlgrade.intake.listing import File
from rlgrade.staff.classroom.downloads.entries import Entry, Student

UNANSWERED = ("skeleton", "empty-file")  # these hand in the blank sheet, and the rest the model one


def example_class(lab: str) -> list[Entry]:
    entries = []
    for name, code in _programs(lab):
        files = [File.holding(f"{lab}.py", code.encode())]
        folder = course.public_folder(lab) if name in UNANSWERED else course.secret_folder(lab)
        if (folder / written.FILE).exists():
            files.append(File.holding(written.FILE, (folder / written.FILE).read_bytes()))
        entries.append(Entry((Student(name),), "generated", partial(list, files)))
    return entries


def _programs(lab: str) -> Iterator[tuple[str, str]]:
    """The costly ones come first, so that every core has work until the end."""
    source = reference(lab)
    required = [q.id for q in load_lab(lab).questions if not q.optional]
    for path in sorted((course.secret_folder(lab) / "alternates").glob("*.py"))[:1]:
        yield "other-style", path.read_text(encoding="utf-8")
    yield "reference", source
    # The first mistake that is listed for each question, which is its best known.
    firsts = {
        mistake.question: mistake for mistake in reversed(known_mistakes(course.original(lab)))
    }
    mistakes = [firsts[id] for id in required if id in firsts]
    early, late = mistakes[: len(mistakes) // 2], mistakes[len(mistakes) // 2 :]
    yield "one-mistake", answered(with_mistakes(source, late[:1]), required)
    yield "two-mistakes", answered(with_mistakes(source, late[:1] + late[-1:]), required)
    yield (
        "many-mistakes",
        answered(with_mistakes(source, late[:1] + late[-1:] + early[-3:]), required),
    )
    yield "half-done", answered(with_mistakes(source, early[-1:]), required[: len(required) // 2])
    begun = answered(source, required[: len(required) // 4])
    yield "notebook-lines", f"!pip install gymnasium\n%matplotlib inline\n{begun}"
    yield "skeleton", skeleton(source)
    yield "empty-file", ""


def with_mistakes(source: str, mistakes: list[Mistake]) -> str:
    for mistake in mistakes:
        with suppress(UserError):  # it edits what an earlier one has changed
            source = mistake.apply(source)
    return source


def answered(source: str, questions: Collection[str]) -> str:
    """The program with these questions answered, and stubs for the rest."""
    return BLOCK.sub(lambda b: b["code"] if b["question"] in questions else skeleton(b[0]), source)
