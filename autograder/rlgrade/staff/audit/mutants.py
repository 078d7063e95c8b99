"""Wrong work that passes: every mutant loses points, or is listed as correct with a reason."""

import json
from contextlib import closing

from rlgrade import course
from rlgrade.authoring.skeleton import reference
from rlgrade.grading import key
from rlgrade.grading.cases import Runner
from rlgrade.grading.grader import new_session, select
from rlgrade.results import Outcome
from rlgrade.staff.audit.common import Findings, Settings
from rlgrade.staff.audit.mutation import Mutant, mutants
from rlgrade.submission import Submission


def audit(lab: str, settings: Settings) -> Findings:
    path = course.secret_folder(lab) / "survivors.json"
    excused = json.loads(path.read_bytes()) if path.exists() else {}
    made = [
        m for m in mutants(reference(lab)) if m.question in (settings.questions or [m.question])
    ]
    found = settings.map(lambda mutant: _first_failure(lab, mutant), made)
    outcomes = {mutant.name: outcome for mutant, outcome in zip(made, found, strict=True)}
    survivors = [name for name, outcome in outcomes.items() if outcome is Outcome.PASSED]

    advice = f'strengthen a check, or add "name": "why it is correct" to {lab}/{path.name}'
    faults = [f"survives: {json.dumps(name)}" for name in survivors if name not in excused]
    if faults:
        faults.append(f"For each survivor, {advice}.")
    faults += [f"breaks the grader: {n}" for n in outcomes if outcomes[n] is Outcome.GRADER_ERROR]
    faults += [
        f"listed as correct, but {'loses points' if name in outcomes else 'is not made'}: {name}"
        for name in excused
        if name not in survivors and (name in outcomes or not settings.questions)
    ]
    return Findings(
        f"{len(made)} mutants: {len(made) - len(survivors)} lose points, "
        f"and {len(survivors)} survive",
        faults,
        [f"{outcome.value}: {name}" for name, outcome in outcomes.items()],
    )


def _first_failure(name: str, mutant: Mutant) -> Outcome:
    """A mutant must lose points on its own question: a loss elsewhere would mislead."""
    lab, answers = key.load_lab(name), key.load(name, hidden=True)
    (question,) = select(lab, [mutant.question])
    submission = Submission.from_text(name, mutant.source)
    with closing(new_session(lab, submission, confined=False)) as session:
        session.open()
        for hidden in (False, True):
            for check in question.checks:
                if cases := answers.cases(question, check, hidden):
                    runner = Runner(session, question.label(check), check, check.seconds)
                    verdict, _ = runner.run_all(cases, "hidden" if hidden else "", explain=False)
                    if not verdict.passed:
                        return verdict.outcome
    return Outcome.PASSED
