"""What `rlgrade grade` costs, for one submission and for a class."""

import random
import re
import shutil

from benchmarks.classes.students import generated_class
from benchmarks.measuring import Bench, Cost, cost
from rlgrade import course
from rlgrade.authoring.example import answered, with_mistakes
from rlgrade.authoring.mistakes import known_mistakes
from rlgrade.authoring.skeleton import correct_programs, reference, skeleton
from rlgrade.grading.key import load_lab


def graded(bench: Bench, lab: str, sources: list[str], cores: int = 2, again: bool = False) -> Cost:
    """A last line makes the files differ, since equal ones are graded only once."""
    if not again:
        for folder in ("class", "grades"):
            shutil.rmtree(bench.folder / folder, ignore_errors=True)
        for number, source in enumerate(sources):
            bench.write(f"class/student{number}/{lab}.py", f"{source}\nSTUDENT = {number}\n")
    command = ["rlgrade", "grade", lab, "class", "--out", "grades", "--jobs", cores]
    return cost(*command, cores=cores, memory=True, cwd=bench.folder)


def mixed(lab: str, size: int) -> list[str]:
    """Every correct program, then references with one to three mistakes. A third are unfinished."""
    rng, sources = random.Random(0), list(correct_programs(lab).values())
    questions = [question.id for question in load_lab(lab).questions]
    while len(sources) < size:
        wrong = with_mistakes(reference(lab), rng.sample(known_mistakes(lab), rng.randint(1, 3)))
        done = len(questions) if len(sources) % 3 else rng.randrange(len(questions))
        sources.append(answered(wrong, questions[:done]))
    return sources


def submissions(bench: Bench) -> None:
    """One submission (processor time)"""
    for lab in course.names():
        spent = graded(bench, lab, [correct_programs(lab)["ordinary"]])
        bench.time(
            f"{lab}, ordinary NumPy, with start-up ({spent.memory:.0f} MB)",
            spent.processor,
        )
    blank = skeleton(reference("lab03"))
    for what, source, more, target in [
        ("ordinary", correct_programs("lab03")["ordinary"], 6, 0.6),
        ("blank", blank, 100, 0.04),
    ]:
        few, many = (graded(bench, "lab03", [source] * n).processor for n in (2, 2 + more))
        bench.time(f"each further {what} lab03", (many - few) / more, target)
    looping = re.sub("raise NotImplementedError\n", "while True: pass\n", blank)
    bench.time(
        "lab03 with every function looping, one core (wall)",
        graded(bench, "lab03", [looping], cores=1).wall,
    )


def sections(bench: Bench) -> None:
    """A mixed section of each lab, on two cores (wall time)"""
    for lab in course.names():
        spent = graded(bench, lab, mixed(lab, 20))
        bench.time(f"20 mixed {lab} submissions ({spent.memory:.0f} MB)", spent.wall)


def classes(bench: Bench) -> None:
    """Whole classes on two cores (wall time)"""
    sources = [student.source for student in generated_class("lab03", 300, 0)]
    bench.time("300 different lab03 programs", graded(bench, "lab03", sources).wall, 100)
    bench.time("the same again, unchanged", graded(bench, "lab03", sources, again=True).wall, 5)
    bench.write("grades/decisions.csv", "student,what,value,comment\nstudent7,add,-2,No plots\n")
    applied = cost("rlgrade", "apply", "grades", cwd=bench.folder)
    bench.time("a changed decision, applied to that class", applied.wall, 1)
    for size in (300, 3000):
        spent = graded(bench, "lab03", [skeleton(reference("lab03"))] * size)
        each = f"{1000 * spent.wall / size:.0f} ms each, {spent.memory:.0f} MB"
        bench.time(f"{size:,} blank submissions ({each})", spent.wall)
