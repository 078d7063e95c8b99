"""What each front end costs, beside Otter grading one trivial test."""

import shutil

from benchmarks.measuring import BIN, Bench, cost
from rlgrade.authoring.mistakes import known_mistakes
from rlgrade.authoring.skeleton import correct_programs, reference, skeleton

LAB, QUESTION = "lab03", "td_update"
TRIVIAL_TEST = """
from otter.test_files import test_case

OK_FORMAT = False
name = "one"

@test_case(points=1)
def test_one(x):
    assert x == 1
"""


def interfaces(bench: Bench) -> None:
    """Each front end, on an ordinary lab03 (wall time, median of 3)"""

    def time(what: str, *command: object, at: str = "", target: float | None = None) -> None:
        bench.time(what, cost(*command, repeat=3, cwd=bench.folder / at).wall, target)

    ordinary, file = correct_programs(LAB)["ordinary"], f"{LAB}.py"
    time("rlgrade build, one lab", "rlgrade", "build", LAB, "--out", ".")
    shutil.unpack_archive(bench.folder / f"{LAB}-handout.zip", bench.folder)
    bench.write(f"{LAB}/{file}", ordinary)
    check = ["rlgrade", "check", LAB]
    time("rlgrade check, one question", *check, "-q", QUESTION, at=LAB, target=0.14)
    time("rlgrade check, every question", *check, at=LAB, target=0.4)
    wrong = next(m for m in known_mistakes(LAB) if m.question == QUESTION).apply(reference(LAB))
    bench.write("wrong.py", wrong)
    failing = cost(*check, "wrong.py", "-q", QUESTION, repeat=3, status=1, cwd=bench.folder)
    bench.time("rlgrade check, one question that fails", failing.wall, 0.5)
    time("pytest, one question", "pytest", "-k", QUESTION, at=LAB)
    time("pytest, every question", "pytest", at=LAB)
    time("otter check, one question", "otter", "check", file, "-q", QUESTION, at=LAB)

    shutil.unpack_archive(bench.folder / f"{LAB}-gradescope.zip", bench.folder / "hosted/source")
    (bench.folder / "hosted/environment").symlink_to(BIN.parent)
    bash = shutil.which("bash")
    for what, source in [("blank", skeleton(reference(LAB))), ("ordinary", ordinary)]:
        path = bench.write(f"hosted/submission/{file}", source)
        time(f"run_autograder, {what}", bash, "source/run_autograder", at="hosted")
        time(f"otter run, {what}", "otter", "run", "-a", f"{LAB}-otter.zip", "-o", ".", path)

    bench.write("trivial/tests/one.py", TRIVIAL_TEST)
    bench.write("trivial/work/one.py", "x = 1\n")
    cost("otter", "generate", cwd=bench.folder / "trivial")
    for verb, more in [("check", []), ("run", ["-a", "autograder.zip"])]:
        command = ["otter", verb, *more, "work/one.py"]
        time(f"Otter alone: otter {verb}, one trivial test", *command, at="trivial")
