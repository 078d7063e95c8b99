"""An audit of the calls that `train` makes. drivers/loop.py says how a script is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from rlgrade.checks.judges import require_close
from rlgrade.checks.model import Case, Check, Judge, Question, Wrong, case
from rlgrade.checks.reading import as_fields, as_list, show

from ..drivers import loop as drivers
from .updates import NAMES


@dataclass
class Step:
    truth: dict[str, Any]  # what happened, under the names of `update`'s parameters
    updates: list[dict[str, Any]]  # what `update` was told before the next step

    @property
    def last(self) -> bool:
        return self.truth["terminated"] or self.truth["truncated"]

    def __str__(self) -> str:
        return f"the step from state {self.truth['state']} to {self.truth['next_state']}"


def _scripted(script: list[list[Any]]) -> Iterator[dict[str, Any]]:
    for episode, (rewards, ending) in enumerate(script):
        for time, reward in enumerate(rewards):
            last, state = time == len(rewards) - 1, 10 * episode + time
            yield {
                "state": state,
                "reward": reward,
                "next_state": state + 1,
                "terminated": last and ending != "truncated",
                "truncated": last and ending != "terminated",
            }


def _steps(result: Any, case: Case) -> list[Step]:
    truths = list(_scripted(case.inputs["script"]))
    notes = as_list(as_fields(result, "steps")[0], "the steps")
    if len(notes) != len(truths):
        raise Wrong(f"expected {len(truths)} calls of env.step, got {len(notes)}")
    steps = []
    for truth, note in zip(truths, notes, strict=True):
        action, updates = as_fields(note, "action", "updates")
        told = [as_list(update, "an update", 8) for update in as_list(updates, "the updates")]
        named = [dict(zip((*NAMES, "next_info"), update, strict=True)) for update in told]
        steps.append(Step({**truth, "action": action}, named))
    return steps


def _acts(result: Any) -> list[list[Any]]:
    """Each call of `act`: [its state, the state that its info came with, the action returned]."""
    (acts,) = as_fields(result, "acts")
    return [as_list(act, "a call of act", 3) for act in as_list(acts, "the calls of act")]


def _judge_updates(result: Any, case: Case) -> None:
    for step in _steps(result, case):
        if len(step.updates) != 1:
            raise Wrong(
                f"expected one call of agent.update after {step}, got {len(step.updates)}",
                symptom=[len(step.updates), step.last],
            )
        (told,) = step.updates
        if wrong := [name for name in step.truth if told[name] != step.truth[name]]:
            name = wrong[0]
            stuck = name == "state" and told[name] == step.truth[name] // 10 * 10
            raise Wrong(
                f"after {step}, expected agent.update to get {name}={show(step.truth[name])}, "
                f"but it got {show(told[name])}",
                symptom="stuck" if stuck else [wrong, step.last],
            )


def _judge_actions(result: Any, case: Case) -> None:
    steps, acts = _steps(result, case), _acts(result)

    def offered(state: int) -> list[Any]:
        return [action for asked, _, action in acts if asked == state]

    # Code that takes action 0 for "no action" draws again only then.
    redrawn = {
        told["next_action"] == 0
        for step, following in pairwise(steps)
        for told in step.updates
        if not step.last and told["next_action"] != following.truth["action"]
    }
    for number, step in enumerate(steps):
        state, action, there = (step.truth[name] for name in ("state", "action", "next_state"))
        if action not in offered(state):
            raise Wrong(
                f"train executed the action {show(action)} in state {state}, "
                "but agent.act had not chosen that action there"
            )
        for told in [] if step.truth["terminated"] else step.updates:
            promised = told["next_action"]
            if promised not in offered(there):
                raise Wrong(
                    f"after {step}, next_action should come from agent.act in state {there}, "
                    f"but it is {show(promised)}",
                    symptom="none at the limit" if step.last and promised is None else None,
                )
            if not step.last and promised != (executed := steps[number + 1].truth["action"]):
                raise Wrong(
                    f"after {step}, agent.update got next_action={show(promised)}, "
                    f"but train then executed {show(executed)}",
                    symptom=["drawn again", all(redrawn)] if executed in offered(there) else None,
                )


def _judge_info(result: Any, case: Case) -> None:
    steps, acts = _steps(result, case), _acts(result)
    calls = [("agent.act", state, sender) for state, sender, _ in acts]
    for step in steps:
        if not step.truth["terminated"]:
            there = step.truth["next_state"]
            calls += [("agent.update", there, told["next_info"]) for told in step.updates]
    if len({method for method, _, _ in calls}) < 2:
        raise Wrong("train should call both agent.act and agent.update")
    for method, state, sender in calls:
        if isinstance(sender, str):
            raise Wrong(f"{method} should get an info, but got a value of the type {show(sender)}")
        if sender != state:
            got = "no mask" if sender is None else f"the one that came with state {show(sender)}"
            raise Wrong(
                f"{method} should get the info that came with state {show(state)}, but got {got}",
                symptom="dropped" if sender is None else "stale",
            )


def _judge_seeds(result: Any, case: Case) -> None:
    _steps(result, case)
    seeds, seed = as_list(as_fields(result, "seeds")[0], "the seeds"), case.inputs["env_seed"]
    expected = [seed, *[None] * (len(seeds) - 1)]
    if seeds != expected:
        symptom = "again" if seeds[:1] == [seed] else "lost"
        raise Wrong(f"expected the resets to get the seeds {expected}, got {show(seeds)}", symptom)


def _judge_returns(result: Any, case: Case) -> None:
    (returns,) = as_fields(result, "returns")
    require_close(returns, [sum(rewards) for rewards, _ in case.inputs["script"]], "the returns")


def _tell(script: list[list[Any]], env_seed: int | None) -> str:
    seeding = "" if env_seed is None else f", seed={env_seed}"
    lines = [f"train(env, agent, {len(script)}{seeding}), on an environment with this script:"]
    for episode, (rewards, ending) in enumerate(script):
        end = "terminated and truncated" if ending == "both" else ending
        states = f"{10 * episode} to {10 * episode + len(rewards)}"
        lines += [f"  states {states}, rewards {show(rewards)}, then {end}"]
    return "\n".join(lines)


SCRIPTS = [
    case(script=[[[1.0, -2.0, 4.5], "terminated"]], env_seed=None),
    case(script=[[[-1.0, 3.0], "truncated"], [[2.0, 0.5, 5.0], "terminated"]], env_seed=7),
    case(script=[[[2.5], "terminated"], [[4.0, -3.0], "both"], [[6.0], "truncated"]], env_seed=0),
]


# Only the environment ends an episode: the loop has no step limit of its own.
LONG = case(script=[[[-1.0] * 1100, "terminated"]], env_seed=None)


def _audit(id: str, title: str, judge: Judge, weight: float, *more: Case) -> Check:
    return Check(id, title, drivers.training_notes, judge, _tell, [*SCRIPTS, *more], weight)


TRAIN = Question(
    "train",
    "The training loop",
    8,
    [
        _audit("updates", "Every step goes to the agent, just as it happened", _judge_updates, 2),
        _audit("actions", "The next action that is passed is then executed", _judge_actions, 2),
        _audit("info", "Each state travels with its own info", _judge_info, 2),
        _audit("seed", "Only the first reset is seeded", _judge_seeds, 1),
        _audit(
            "returns", "Each episode's undiscounted return is reported", _judge_returns, 1, LONG
        ),
    ],
)
