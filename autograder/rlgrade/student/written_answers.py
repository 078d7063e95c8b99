"""Reminds a student of the written questions that they have not answered yet."""

from pathlib import Path

from rlgrade import course, written

MAX_BYTES = 1_000_000  # a longer file is not looked at, so that `check` stays quick


def reminder(lab: str, folder: Path) -> str:
    """Nothing if there is no answers.md in the folder: the answers may be in another document."""
    theirs, ours = folder / written.FILE, course.public_folder(lab) / written.FILE
    if not (theirs.is_file() and ours.is_file()) or theirs.stat().st_size > MAX_BYTES:
        return ""
    sheet, text = ours.read_text(encoding="utf-8"), theirs.read_text("utf-8-sig", "replace")
    if "\0" in text:
        return f"{written.FILE} is not UTF-8 text. Save it as UTF-8 to see which answers are blank."
    answers, dropped = written.split(text, sheet), course.settings().lab(lab).drop
    blank = [q for q in written.questions(sheet) if not answers.get(q.id) and q.id not in dropped]
    if not blank:
        return ""
    if any(question.id not in answers for question in blank):
        return f"{written.still_blank(blank)} Put each under its numbered heading."
    return written.still_blank(blank)
