"""Grades the submissions that come on standard input, as whichever user started it."""

import json
import sys

from rlgrade.grading.grader import grade
from rlgrade.submission import Submission

for line in sys.stdin:
    request = json.loads(line)
    files = {name: text.encode("latin-1") for name, text in request["files"].items()}
    report = grade("lab03", Submission(next(iter(files)), files), questions=request["questions"])
    print(json.dumps(report.to_data()), flush=True)
