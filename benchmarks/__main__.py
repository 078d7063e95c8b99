"""python -m benchmarks [GROUP ...]. Needs Linux, and nothing else running."""

import argparse
import os
import tempfile
from pathlib import Path

from benchmarks import experiments, grading, interfaces, marking, similarity
from benchmarks.baseline import processor_time, textbook
from benchmarks.measuring import Bench

GROUPS = {
    "steps": experiments.steps,
    "interfaces": interfaces.interfaces,
    "submissions": grading.submissions,
    "sections": grading.sections,
    "waits": experiments.first_tables,
    "runs": experiments.runs,
    "classes": grading.classes,
    "similarity": similarity.similarity,
    "marking": marking.marking,
}

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start would compile, as no user's does
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("groups", nargs="*", choices=[*GROUPS, "all"], default="all")
chosen = parser.parse_args().groups
for name in GROUPS if "all" in chosen else chosen:
    with tempfile.TemporaryDirectory() as folder:
        # Measured again for each group, since a machine's speed drifts.
        bench = Bench(processor_time(textbook), Path(folder))
        print(f"{GROUPS[name].__doc__}. One yardstick is {bench.yardstick:.2f} s.", flush=True)
        GROUPS[name](bench)
