"""`evaluate`, audited call by call on a scripted environment where each seed has its episode."""

from functools import partial
from typing import Any

from rlgrade.checks import Question, Size, Wrong, draw, example, unchanged
from rlgrade.checks.loop_judges import played, replay, require_chosen, require_length
from rlgrade.checks.loops import Recorder, ScriptedEnv, earnings, episode, logged, scripts, turns
from rlgrade.checks.model import Case
from rlgrade.checks.reading import show
from rlgrade.checks.training import SHORT, TIMED_OUT, require_earned

evaluate = Question("evaluate", "Evaluate a policy by playing it", 4)
EPISODES = Size(1, 9)
ENDLESS = episode([1, 2, 3], [-1, -3], "never")


def judge(result: Any, case: Case) -> None:
    resets, returned = replay(result, case)
    want, limit = case.inputs["seeds"], case.inputs.get("max_steps", 1000)
    plays = played(resets, len(want))
    seeds = [play.seed for play in plays]
    if any(seeds.count(seed) != want.count(seed) for seed in want):
        word = "unseeded" if None in seeds else "counted" if seeds == [*range(len(want))] else None
        raise Wrong(f"expected episodes reset with the seeds {want}, got {show(seeds)}", word)
    for play in plays:
        require_length(play, limit)
        for move in play.moves:
            require_chosen(move, play, "the policy")
    total = sum(earnings(case.inputs["episodes"][want.index(seed)], limit) for seed in want)
    require_earned(returned, total / len(want), case, "the mean return")


@draw.generator
def seeds(drawing: draw.Draw) -> list[int]:
    """One for each episode. 0 is a seed, and a seed may come twice."""
    found = drawing.rng.sample(range(1, 1000), drawing(EPISODES))
    found[-1] = drawing(draw.one_of(found[-1], 0, found[0]))
    return found


audit = partial(evaluate.check, judge=judge, seconds=1)
truncating = partial(audit, count=5, episodes=scripts(EPISODES, "truncated", "both"))
endless = partial(audit, count=5, episodes=scripts(EPISODES, "never", "terminated"))
worked = partial(example, actions=[2, 0, 3, 1])


@audit("mean", "One episode is played for each seed, and their returns are averaged", weight=2)
@worked(seeds=[11, 4], episodes=[SHORT, episode([8, 9], [4])])
@truncating("truncated", "A truncated episode ends there, and counts")
@worked(seeds=[3, 9], episodes=[TIMED_OUT, SHORT])
@endless("max_steps", "`max_steps` cuts an episode short", max_steps=draw.count(Size(1, 9)))
@worked(seeds=[6], episodes=[ENDLESS], max_steps=3)
@worked(seeds=[6], episodes=[ENDLESS], max_steps=1000)
@worked(seeds=[6], episodes=[ENDLESS], max_steps=1100)
def evaluates(
    lab: Any,
    episodes: list[Any] = scripts(EPISODES, "terminated"),
    seeds: list[int] = seeds(),
    actions: list[int] = turns(),
    used: bool = draw.sometimes(),
    max_steps: int = 1000,
) -> Any:
    env, player = ScriptedEnv(episodes, seeds, max_steps), Recorder()
    limit = {} if max_steps == 1000 else {"max_steps": max_steps}

    def policy(state: int) -> int:
        return player.act(state)

    with unchanged("evaluate", seeds=seeds):
        return logged(lambda: lab.evaluate(env, policy, seeds, **limit), env, player, actions, used)
