"""What `rlgrade run` does: runs the parts that have changed, and shows each as it arrives."""

import time
from contextlib import closing
from pathlib import Path

from rlgrade.experiments import record, terminal
from rlgrade.experiments.folder import Folder
from rlgrade.experiments.model import parts_of
from rlgrade.experiments.running import Finished, run_parts
from rlgrade.submission import Submission

LONG_WAIT = 2.0  # seconds. If the first part looks like taking longer, its first runs are shown


def run_and_show(
    lab: str,
    path: Path,
    out: Path,
    wanted: list[str],
    runs: int | None,
    jobs: int | None,
    quick: bool,
) -> bool:
    """True unless a part failed."""
    parts, work = parts_of(lab, wanted), Submission.from_file(path)
    folder = Folder(out, lab, work, quick)
    if quick:
        terminal.say(
            "Quick runs show only that your code runs. They are too short to learn.", "yellow"
        )
    kept = {part.id: old for part in parts if (old := folder.unchanged(part, runs))}
    for id, old in kept.items():
        terminal.show(id, old, {})
        terminal.say("Its code has not changed, so it was not run again.", "dim")
    parts = sorted((part for part in parts if part.id not in kept), key=lambda part: not part.short)
    folder.write()
    terminal.say(f"\nThe page fills as the parts finish: {folder.page}", "dim")
    already_shown: set[str] = set()
    started, failed = time.monotonic(), False

    def advise(finished: Finished) -> None:
        notes = {note: note for note in finished.notes}
        if slow := finished.slow_line():
            notes[slow[0]] = f"This part is slow. {slow[1]:.0%} of its time goes to {slow[0]}"
        for subject, note in notes.items():
            if subject not in already_shown:
                terminal.say(note, "yellow")
        already_shown.update(notes)

    def first_look(early: Finished) -> None:
        wait = time.monotonic() - started + early.expected_seconds
        if not quick and early.results and wait > LONG_WAIT:
            terminal.show(f"{early.part.id}, so far", record.record(early), {})
            advise(early)

    with terminal.progress_bar() as progress:
        results = run_parts(
            lab,
            work,
            parts,
            progress=progress,
            first_look=first_look,
            runs=runs,
            jobs=jobs,
            quick=quick,
        )
        with closing(results):
            for finished in results:
                entry = folder.add(finished)
                terminal.show(finished.part.id, entry, folder.seconds[finished.part.id])
                advise(finished)
                failed |= entry["status"] == "failed"
    if failed:
        terminal.say(f"\nA part failed. `rlgrade check {lab}` may tell you why.", "red")
    terminal.say(f"\nTables and figures: {folder.page}")
    return not failed
