"""A course may choose any seed: every correct program passes the hidden cases that it draws."""

from rlgrade.authoring import entries
from rlgrade.checks.model import Question
from rlgrade.errors import UserError
from rlgrade.grading.grader import select
from rlgrade.grading.key import load_lab
from rlgrade.staff.audit.common import Findings, Settings


def audit(name: str, settings: Settings) -> Findings:
    lab = load_lab(name)

    def try_seeds(question: Question) -> tuple[int, list[str]]:
        hidden: entries.Cases = {}
        try:
            for term in range(settings.terms):
                drawn = entries.cases_of(lab, question, f"audit {settings.seed} {term}")
                for check, cases in drawn.items():
                    hidden.setdefault(check, []).extend(cases)
            entries.vote(lab, question, {}, hidden)
        except UserError as error:
            return 0, [str(error)]
        return sum(map(len, hidden.values())), []

    # The hidden cases of a check with several tries differ in their labels alone. `luck` has them.
    questions = select(lab, settings.questions or None)
    found = settings.map(try_seeds, [q for q in questions if any(c.tries == 1 for c in q.checks)])
    return Findings(
        f"{sum(count for count, _ in found):,} hidden cases from {settings.terms} fresh seeds",
        [fault for _, faults in found for fault in faults],
    )
