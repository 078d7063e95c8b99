from rlgrade.staff.options import Column, CourseFile, GradebookFile, OutputFolder, Replace


def apply(
    out: OutputFolder,
    course_file: CourseFile = None,
    gradebook: GradebookFile = None,
    column: Column = None,
    replace: Replace = False,
) -> None:
    """Staff: bring grades and feedback up to date with DIR/decisions.csv. This runs no code."""
    from rlgrade.staff.classroom.term.command import run

    run(out, course_file, gradebook, column, replace)
