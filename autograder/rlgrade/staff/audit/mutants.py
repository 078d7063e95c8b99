"""Wrong work that passes: every mutant loses points, or is listed as correct with a reason."""

import json

from rlgrade import course
from rlgrade.authoring.skeleton import reference
from rlgrade.results import Report
from rlgrade.staff.audit.common import Findings, Settings, grade_text, lost, named
from rlgrade.staff.audit.mutation import Mutant, mutants


def audit(lab: str, settings: Settings) -> Findings:
    path = course.secret_folder(lab) / "survivors.json"
    excused = json.loads(path.read_bytes()) if path.exists() else {}
    made = [
        m for m in mutants(reference(lab)) if m.question in (settings.questions or [m.question])
    ]
    reports = settings.map(lambda mutant: _grade(lab, mutant), made)
    graded = {mutant.name: report for mutant, report in zip(made, reports, strict=True)}
    survivors = [name for name, report in graded.items() if not lost(report)]
    diagnosed = [f"{', '.join(named(r))} <- {name}" for name, r in graded.items() if named(r)]

    advice = f'strengthen a check, or add "name": "why it is correct" to {lab}/{path.name}'
    faults = [f"survives: {json.dumps(name)}" for name in survivors if name not in excused]
    if faults:
        faults.append(f"For each survivor, {advice}.")
    faults += [f"breaks the grader: {name}" for name, r in graded.items() if r.grader_failed]
    faults += [
        f"listed as correct, but {'loses points' if name in graded else 'is not made'}: {name}"
        for name in excused
        if name not in survivors and (name in graded or not settings.questions)
    ]
    return Findings(
        f"{len(made)} mutants: {len(made) - len(survivors)} lose points, {len(diagnosed)} of them "
        f"with a named cause, and {len(survivors)} survive",
        faults,
        sorted(diagnosed),
    )


def _grade(lab: str, mutant: Mutant) -> Report:
    """A mutant must lose points on its own question: a loss elsewhere would mislead."""
    public = grade_text(lab, mutant.source, [mutant.question], hidden=False)
    return public if lost(public) else grade_text(lab, mutant.source, [mutant.question])
