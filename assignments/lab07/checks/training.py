"""`train`, with stand-ins for `rollout` and `batch_gradient` that follow a script."""

from typing import Any

from rlgrade.checks.judges import near, require_close
from rlgrade.checks.model import Case, Check, Judge, Question, Wrong, case
from rlgrade.checks.reading import as_array, as_fields, as_list, show

from ..drivers import loops as drivers
from .policy import ZERO

DEFAULTS = {"batch_size": 50, "step_size": 0.1, "gamma": 0.9, "use_baseline": True, "seed": None}


def setting(case: Case, name: str) -> Any:
    return (DEFAULTS | case.inputs["settings"])[name]


def returned(result: Any) -> list[Any]:
    return as_list(as_fields(result, "result")[0], "what train returns", 2)


def calls(result: Any, kind: str, field: str) -> list[Any]:
    return [as_fields(call, field)[0] for call in as_list(as_fields(result, kind)[0], "the calls")]


def judge_batches(result: Any, case: Case) -> None:
    size, iterations = setting(case, "batch_size"), len(case.inputs["gradients"])
    due = [list(range(k * size, (k + 1) * size)) for k in range(iterations)]
    got = [as_list(batch, "a batch") for batch in calls(result, "batches", "episodes")]
    if [sorted(batch, key=str) for batch in got] != [sorted(batch, key=str) for batch in due]:
        raise Wrong(
            f"numbering the episodes as they were played, batch_gradient should get {show(due)}, "
            f"but got {show(got)}",
            [str(got)],
        )
    for field, name in (("gamma", "gamma"), ("baseline", "use_baseline")):
        for value in calls(result, "batches", field):
            if value != setting(case, name):
                raise Wrong(
                    f"batch_gradient should get {name}={setting(case, name)}, got {show(value)}",
                    [name, value],
                )


def judge_steps(result: Any, case: Case) -> None:
    path, size = case.expected["path"], setting(case, "batch_size")
    require_close(returned(result)[0], path[-1], "the final theta")
    for kind, name, each in (("plays", "rollout", size), ("batches", "batch_gradient", 1)):
        thetas = as_list(
            calls(result, kind, "theta"), f"the calls of {name}", each * (len(path) - 1)
        )
        for number, theta in enumerate(thetas):
            if not near(as_array(theta, (3, 2), "theta"), path[number // each]).all():
                raise Wrong(
                    f"call {number + 1} of {name} should get theta = {show(path[number // each])}, "
                    f"but got {show(theta)}",
                    [name, theta],
                )
    if (given := as_fields(result, "given")[0]) != case.inputs["theta"]:
        raise Wrong(f"the caller's theta was changed to {show(given)}", "theta changed")


def judge_curve(result: Any, case: Case) -> None:
    due = case.expected["curve"]
    got = as_array(returned(result)[1], (None,), "the curve")
    if len(got) != len(due):
        raise Wrong(f"expected the curve {show(due)}, got {show(got)}", got)
    require_close(got, due, "the curve")


def judge_seeds(result: Any, case: Case) -> None:
    seed, played = setting(case, "seed"), len(case.inputs["rewards"])
    seeds = [as_list(each, "the seeds") for each in calls(result, "plays", "seeds")]
    if len(seeds) != played or seeds[0][-1:] != [seed] * (seed is not None) or any(seeds[1:]):
        got = [each[-1] if each else None for each in seeds]
        due = [seed, *[None] * (played - 1)]
        raise Wrong(f"the episodes should get the seeds {show(due)}, but got {show(got)}", got)
    noise = as_array(calls(result, "plays", "noise"), (played,), "the draws")
    if len(set(noise)) < played:
        raise Wrong("two episodes were given generators that draw the same numbers", "same noise")


def tell(theta: Any, settings: dict[str, Any], rewards: Any, gradients: Any, units: Any) -> str:
    given = "".join(f", {name}={value}" for name, value in settings.items())
    return (
        f"train(env, theta={theta}, iterations={len(gradients)}{given}),\n"
        f"where the episodes pay {show(rewards)}\nand batch_gradient gives {show(gradients)}"
    )


START = [[1, -1], [0.5, 2], [0, 0.3]]
GRADIENTS = [[[3, 0], [0, 4], [0, 0]], [[0, -0.08], [0, 0], [0.06, 0]]]
UNITS = [[[0.6, 0], [0, 0.8], [0, 0]], [[0, -0.8], [0, 0], [0.6, 0]]]
PAID = [[-1, -3], [-2], [1, 0, -4], [-5, 2], [4], [-2, -8]]


def scripted(rewards: Any, path: list[Any], curve: list[float], **settings: Any) -> Case:
    return case(
        theta=START,
        settings=settings,
        rewards=rewards,
        gradients=GRADIENTS[: len(path)],
        units=UNITS[: len(path)],
        expected={"path": [START, *path], "curve": curve},
    )


HALF_STEPS = [[[1.3, -1], [0.5, 2.4], [0, 0.3]], [[1.3, -1.4], [0.5, 2.4], [0.3, 0.3]]]
CASES = [
    scripted(PAID[:1], HALF_STEPS[:1], [-4], batch_size=1, step_size=0.5, gamma=0.8, seed=7),
    scripted(PAID[:4], HALF_STEPS, [-3, -3], batch_size=2, step_size=0.5, gamma=0.8, seed=7),
    scripted(
        [PAID[k] for k in (0, 1, 2, 4, 5, 1)],
        [[[2.2, -1], [0.5, 3.6], [0, 0.3]], [[2.2, -2.6], [0.5, 3.6], [1.2, 0.3]]],
        [-3, -8 / 3],
        batch_size=3,
        step_size=2.0,
        gamma=0.7,
        use_baseline=False,
        seed=0,
    ),
    scripted(PAID[:2] * 25, [[[1.06, -1], [0.5, 2.08], [0, 0.3]]], [-3]),
    case(  # a gradient of 0 is no reason to stop, and theta has no limit
        theta=START,
        settings={"batch_size": 1, "step_size": 200.0, "gamma": 0.0},
        rewards=PAID[:2],
        gradients=[ZERO, GRADIENTS[0]],
        units=[ZERO, UNITS[0]],
        expected={"path": [START, START, [[121, -1], [0.5, 162], [0, 0.3]]], "curve": [-4, -2]},
    ),
]


def auditing(id: str, title: str, judge: Judge, weight: float) -> Check:
    return Check(id, title, drivers.train, judge, tell, CASES, weight, ["normalize"])


TRAIN = Question(
    "train",
    "The training loop",
    9,
    [
        auditing(
            "batches", "Each gradient comes from a whole batch of new episodes", judge_batches, 3
        ),
        auditing(
            "steps", "theta takes one normalised step uphill after each batch", judge_steps, 4
        ),
        auditing(
            "curve", "The curve holds each batch's mean undiscounted return", judge_curve, 1.5
        ),
        auditing(
            "seeds", "Only the first episode is seeded, and noise never repeats", judge_seeds, 1.5
        ),
    ],
)
