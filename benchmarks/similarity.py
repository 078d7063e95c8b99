"""How well the similarity report finds copies in generated classes, and what it costs."""

import io
import random
import time
from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from itertools import combinations

from benchmarks.classes import disguises
from benchmarks.classes.students import generated_class, narrow_class
from benchmarks.measuring import Bench
from rlgrade.authoring.skeleton import reference, skeleton
from rlgrade.grading.key import load_lab
from rlgrade.staff.classroom.similarity import report, sources
from rlgrade.staff.classroom.similarity.pairs import Comparison, Program

LAB, SEEDS = "lab03", range(401, 421)  # the thresholds were set on lab04, with seed 0
WHOLE = {each.__name__: [each] for each in disguises.ALL} | {"all four": disguises.ALL}
BOTH = "all four, on both sides"
WHOLE[BOTH] = disguises.ALL
PARTS = {"5 functions, all four": 5, "3 functions, all four": 3, "1 function, all four": 1}

Copies = dict[frozenset[int], str]  # the kind of each true pair


def class_with_copies(
    lab: str, size: int, seed: int, narrow: bool = False
) -> tuple[list[Program], Copies]:
    """Up to two students copy in each way, each from another classmate. The staff come last."""
    students = (narrow_class if narrow else generated_class)(lab, size, seed)
    rng = random.Random(seed)
    programs, copies = [], {}
    kinds = ([*WHOLE, *PARTS] * 2)[: size // 4]
    for n, student in enumerate(students):
        source = student.source
        if n < len(kinds):
            kind, other = kinds[n], students[size - 1 - n]
            student = (
                other
                if kind in WHOLE
                else disguises.partly_copied(lab, student, other, PARTS[kind])
            )
            source = disguises.disguised(student.source, WHOLE.get(kind, disguises.ALL), rng)
            copies[frozenset([n, size - 1 - n])] = kind
        elif copies.get(frozenset([n, size - 1 - n])) == BOTH:
            source = disguises.disguised(source, disguises.ALL, rng)
        mistakes = [(question, id) for question, id in student.mistakes]
        programs.append(Program(f"student{n}", [(f"{lab}.py", source)], mistakes=mistakes))
    return programs + sources.of_staff(lab), copies


def ours(lab: str, programs: list[Program]) -> set[frozenset[int]]:
    pairs = Comparison(programs, skeleton(reference(lab))).pairs()
    return {frozenset([pair.source, pair.other]) for pair in pairs}


def copydetect(lab: str, programs: list[Program], copies: Copies) -> set[frozenset[int]]:
    """At its defaults, less the skeleton. Hindsight sets its threshold, to allow one false pair."""
    from copydetect import CodeFingerprint, compare_files

    def read(text: str, given: object = None) -> CodeFingerprint:
        return CodeFingerprint("lab.py", 25, 1, given, fp=io.StringIO(text))

    given = list(read(skeleton(reference(lab))).hashes)
    files = [read(program.code[0][1], given) for program in programs if program.in_class]
    scores = {
        frozenset([a, b]): max(compare_files(files[a], files[b])[1])
        for a, b in combinations(range(len(files)), 2)
    }
    threshold = sorted(score for pair, score in scores.items() if pair not in copies)[-2]
    return {pair for pair, score in scores.items() if score > threshold}


def similarity(bench: Bench) -> None:
    """The similarity report alone, on generated classes"""
    classes = [class_with_copies(LAB, 100, seed) for seed in SEEDS]
    _accuracy(bench, "ours", classes, lambda programs, _: ours(LAB, programs))
    if find_spec("copydetect"):
        classes = classes[:2]  # it is slow
        _accuracy(bench, "ours", classes, lambda programs, _: ours(LAB, programs))
        _accuracy(bench, "copydetect", classes, lambda *each: copydetect(LAB, *each))
    else:
        bench.say("copydetect", "not installed")
    classes = [class_with_copies(LAB, 100, seed, narrow=True) for seed in SEEDS[:3]]
    _accuracy(bench, "ours, six texts a stub", classes, lambda programs, _: ours(LAB, programs))
    for size in (10, 30, 300, 3000):
        classes = [class_with_copies(LAB, size, seed) for seed in SEEDS[: 1 if size > 300 else 3]]
        _accuracy(bench, "ours", classes, lambda programs, _: ours(LAB, programs), brief=True)
    for size, target in ((300, 5), (3000, None)):
        programs, copies = class_with_copies(LAB, size, SEEDS[0])
        started = time.process_time()
        count, _, _ = report.compared(load_lab(LAB), programs)
        what = f"{size} students, with the page ({len(copies)} copies, {count} pairs)"
        bench.time(what, time.process_time() - started, target)


def _accuracy(
    bench: Bench,
    name: str,
    classes: list[tuple[list[Program], Copies]],
    find: Callable[[list[Program], Copies], set[frozenset[int]]],
    brief: bool = False,
) -> None:
    made, found, false, started = Counter[str](), Counter[str](), [], time.process_time()
    for programs, copies in classes:
        pairs = find(programs, copies)
        for pair, kind in copies.items():
            kind = ("whole copies" if kind in WHOLE else "partial copies") if brief else kind
            made[kind] += 1
            found[kind] += pair in pairs
        false.append(len(pairs - copies.keys()))
    size = sum(program.in_class for program in programs)
    bench.time(f"{name}: a class of {size}", (time.process_time() - started) / len(classes))
    for kind in made:
        bench.say(f"  {kind}", f"{found[kind]} of {made[kind]}")
    bench.say("  false pairs in each class", " ".join(map(str, false)))
