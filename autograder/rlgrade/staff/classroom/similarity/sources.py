"""The programs to compare: the class's, the staff's and those of earlier terms."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rlgrade.authoring.skeleton import correct_programs
from rlgrade.errors import Ungradable, UserError
from rlgrade.intake.choice import submission_in
from rlgrade.intake.student_files import StudentFiles
from rlgrade.staff.classroom.downloads import download
from rlgrade.staff.classroom.scoring.rows import Row
from rlgrade.staff.classroom.similarity.functions import Code
from rlgrade.staff.classroom.similarity.pairs import Program
from rlgrade.staff.classroom.storage.digests import of_identity
from rlgrade.staff.classroom.storage.naming import Names
from rlgrade.staff.classroom.storage.store import Store
from rlgrade.staff.classroom.storage.student_folders import StudentFolder
from rlgrade.submission import Submission, code_of

MAX_CHARACTERS = 200_000  # of one submission. The longest reference has about a seventh of that
REFERENCE = "reference"


def save_code(store: Store, team: Sequence[StudentFolder], submission: Submission | None) -> None:
    """Store the code, so that it is still compared if a later download lacks these students."""
    identities = [folder.identity for folder in team]
    code = _code(submission) if submission else []
    for identity in identities:
        store.save_data(_record(identity), {"team": identities, "code": code})


def of_class(store: Store, rows: Sequence[Row]) -> list[Program]:
    """A student whose code was not kept gets a program with no code."""
    names = {row.folder.identity: row.folder.name for row in rows}
    programs = []
    for row in rows:
        kept = store.load_data(_record(row.folder.identity))
        code = [(label, text) for label, text in kept.get("code", [])]
        team = [names[identity] for identity in kept.get("team", []) if identity in names]
        programs.append(Program(row.folder.name, code, True, team, row.mistakes))
    return programs


def of_staff(lab: str) -> list[Program]:
    return [
        Program(name if name == REFERENCE else f"{REFERENCE}/{name}", [(f"{name}.py", text)], False)
        for name, text in correct_programs(lab).items()
    ]


def of_earlier_terms(lab: str, paths: Sequence[Path], submissions: Path | None) -> list[Program]:
    """Their code is read and never run. Unlike a student's name, theirs contain a slash."""
    programs, terms = [], Names([REFERENCE])
    for path in dict.fromkeys(path.resolve() for path in paths):
        if submissions and path.is_relative_to(submissions.resolve()):
            raise UserError(f"--against: {path} is among the submissions. Give another term's.")
        term, names, found = terms.claim(path.name), Names(), []
        try:
            with download.opened(lab, path) as entries:
                for entry in entries:
                    code: Code = []
                    with suppress(Ungradable):
                        code = _code(submission_in(lab, StudentFiles(entry.files())))
                    name = names.claim(" and ".join(student.name for student in entry.students))
                    found.append(Program(f"{term}/{name}", code, False))
        except UserError as error:
            hint = " --from is not for --against: name each entry there for its student."
            raise UserError(f"--against: {error}{hint if '--from' in str(error) else ''}") from None
        if not any(program.code for program in found):
            raise UserError(f"--against: {path} holds no work on {lab}.")
        programs += found
    return programs


def _code(submission: Submission) -> Code:
    """The lab file, and then the modules beside it."""
    helpers = [n for n in sorted(submission.files) if n.endswith(".py") and n != submission.main]
    code, characters_left = [], MAX_CHARACTERS
    for name in [submission.main, *helpers]:
        with suppress(Ungradable):
            for label, text in code_of(name, submission.files[name]):
                if text and characters_left > 0:
                    code.append((label, text[:characters_left]))
                    characters_left -= len(text)
    return code


def _record(identity: str) -> str:
    return f"code/{of_identity(identity)}"
