"""Finds one student's work in a file, a folder or an archive. Nothing is unpacked to disk."""

from pathlib import Path

from rlgrade.intake.choice import submission_in
from rlgrade.intake.listing import listing
from rlgrade.intake.student_files import StudentFiles
from rlgrade.submission import Submission


def find(lab: str, path: Path) -> tuple[Submission, list[str]]:
    """The work at `path`, and notes for its author on what was passed over. Raises Ungradable."""
    handed_in = StudentFiles(listing(path))
    return submission_in(lab, handed_in), handed_in.notes
