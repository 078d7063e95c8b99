"""One module for each platform: the names in its download, and the columns of its gradebook.

Each has `entries`, which reads a download, and `find`, which finds a student of that download in
a gradebook. Those with a gradebook of their own also have `is_gradebook` and `gradebook`.
"""

from rlgrade.staff.classroom.downloads.entries import Student
from rlgrade.staff.classroom.gradebooks.gradebook import Gradebook, Match
from rlgrade.staff.classroom.platforms import blackboard, brightspace, canvas, gradescope, moodle

# Canvas comes last, because its names and titles are the easiest to match by accident.
PLATFORMS = {
    "gradescope": gradescope,
    "moodle": moodle,
    "blackboard": blackboard,
    "brightspace": brightspace,
    "canvas": canvas,
}
WITH_GRADEBOOK = (moodle, blackboard, brightspace, canvas)


def find(book: Gradebook, student: Student) -> Match:
    if not student.platform:
        return book.find_by_name(student.name)
    match: Match = PLATFORMS[student.platform.lower()].find(book, student)
    return match
