"""A small slippery lake, whose model expected Dyna has to learn."""

from functools import partial
from typing import Any

from rlgrade import worlds
from rlgrade.checks.judges import require_close
from rlgrade.checks.model import LEARNING, Case, Question, Wrong
from rlgrade.checks.reading import as_fields

from .learning import GAMMA, ON_LAKE, TINY_LAKE, open_cells, optimum, read_table, trained

lake = Question("lake", "Expected updates on a slippery lake", 6)
SHARE, ERROR = 0.8, 0.1  # of the optimal values, on average over the open cells
SETTINGS = {"planning_steps": 1, "alpha": 0.005, "epsilon": 0.6}
STORY = "ExpectedDyna(planning_steps=1, alpha=0.005, epsilon=0.6) takes {steps:,} real steps"


def judge(result: Any, case: Case) -> None:
    world, cells = worlds.lake(case.inputs["rows"]), open_cells(case.inputs["rows"])
    Q, best = read_table(result, world), optimum(case)
    V = worlds.state_values(world, Q.argmax(axis=1), GAMMA)
    if (share := V[cells].sum() / best[cells].sum()) < SHARE:
        raise Wrong(f"expected a greedy policy worth {SHARE:.0%} of the optimum, got {share:.0%}")
    if (error := abs(Q.max(axis=1) - best)[cells].mean()) > ERROR:
        raise Wrong(f"expected max Q within {ERROR} of the optimum on average, got {error:.2f} off")
    if "scored" in case.inputs:
        require_close(as_fields(result, "score")[0], V, "`policy_value`'s V", 1e-3)


def picture(result: Any, case: Case) -> str:
    world, best = worlds.lake(case.inputs["rows"]), optimum(case, "policy")
    drawing = worlds.draw_grid(world, read_table(result, world).argmax(axis=1), best)
    return f"{drawing}\nH is a hole, and G the goal. Some actions tie."


check = partial(lake.check, judge=judge, story=STORY + ON_LAKE, rows=TINY_LAKE, steps=2000)
learns = partial(check, weight=2, picture=picture, needs=["expected_dyna"], **LEARNING)
scores = partial(check, scored=True, needs=["expected_dyna", "policy_value"], **LEARNING)


@learns("learned", "Expected Dyna finds a good policy, and values close to the optimal ones")
@scores("scored", "`policy_value` gives the values of that policy")
def skates(lab: Any, seed: int, rows: list[str], steps: int, scored: bool = False) -> Any:
    world = worlds.lake(rows)
    Q = trained(lab.ExpectedDyna, world, steps, None, seed, gamma=GAMMA, **SETTINGS)
    return {"Q": Q, "score": scored and lab.policy_value(world.to_P(), Q.argmax(axis=1), GAMMA)}
