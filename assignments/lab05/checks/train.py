"""`train`, audited call by call on a script whose states are arrays, each with its own info."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces

from rlgrade.checks import Question, Size, Wrong, draw, example, training
from rlgrade.checks.data import plain
from rlgrade.checks.loops import N_ACTIONS, N_STATES, UPDATE, Recorder, ScriptedEnv, logged, scripts
from rlgrade.checks.model import Case
from rlgrade.checks.reading import as_fields, as_list, show

from .stand_ins import MASK, encoder_with

train = Question("train", "The training loop", 8)
# Beyond the actions that the agent takes, each state has one that only its own mask forbids.
ACTIONS = N_ACTIONS + N_STATES
MASKS = 1 - np.eye(ACTIONS, dtype=np.int8)[N_ACTIONS:]


def _number(state: Any) -> Any:
    """Of one of the script's states. Anything else becomes text, so that it is no number."""
    data = state.tolist() if isinstance(state, np.ndarray) else plain(state)
    if isinstance(data, list) and data[1:] == [0.5] and isinstance(data[0], float):
        return int(data[0])
    return f"{show(data)}, which is not a state"


def _sender(info: Any) -> int | str | None:
    """The state that this info came with."""
    if not isinstance(info, dict | None):
        return type(info).__name__
    return int(np.argmin(info[MASK])) - N_ACTIONS if info and MASK in info else None


def trains(
    lab: Any, episodes: Any, actions: Any, used: bool, first_seed: Any = None, bare: Any = None
) -> Any:
    """The `bare` states come with an empty info. Without that list, no infos are logged."""
    infos: list[list[Any]] = []  # [the method, its state, the state that its info came with]

    class Script(ScriptedEnv):
        def _observe(self, state: int) -> tuple[Any, dict[str, Any]]:
            info = {} if bare and state in bare else {MASK: MASKS[state].copy()}
            return np.array([state, 0.5], np.float32), info

    class Agent(Recorder, lab.LinearAgent):
        def act(self, state: Any, info: Any = None) -> int:
            if bare is not None:
                infos.append(["act", _number(state), _sender(info)])
            return super().act(_number(state))

        def update(self, *args: Any, **kwargs: Any) -> None:
            given = dict(zip([*UPDATE, "next_info"], args, strict=False)) | kwargs
            if bare is not None and env.phase != "terminated":  # after that, no info is needed
                infos.append(["update", env.s, _sender(given.get("next_info"))])
            states = {name: _number(given.get(name)) for name in ("state", "next_state")}
            super().update(**given | states)

    env = Script(episodes)
    env.observation_space = spaces.Box(0, N_STATES, (2,))
    env.action_space = spaces.Discrete(ACTIONS)
    encoder = encoder_with(lab, np.ones((N_STATES, ACTIONS, 1)), [0.5], "array")
    agent = Agent(encoder, alpha=0.3, gamma=0.8, epsilon=0.2, seed=1)
    seed = {} if first_seed is None else {"seed": first_seed}
    result = logged(lambda: lab.train(env, agent, len(episodes), **seed), env, agent, actions, used)
    settings = [agent.alpha, agent.gamma, agent.epsilon, *encoder.w]
    return result | {"infos": infos, "kept": settings == [0.3, 0.8, 0.2, 0.5]}


def judge_info(result: Any, case: Case) -> None:
    moves = [move for play in training.whole_episodes(result, case) for move in play.moves]
    if any(isinstance(told[-1], dict) for move in moves for told in move.updates):
        raise Wrong("`update` got the info as `truncated`, so an argument before it is missing")
    calls = [as_list(call, "a call", 3) for call in as_list(result.get("infos"), "the calls")]
    if not calls:
        raise Wrong("`train` should call both `act` and `update`")
    for method, state, sender in calls:
        if not isinstance(state, int) or isinstance(sender, str):
            raise Wrong(f"`{method}` should get a state and an info, got {show([state, sender])}")
        if sender != (None if state in case.inputs["bare"] else state):
            got = "no mask" if sender is None else f"the one that came with state {show(sender)}"
            raise Wrong(
                f"`{method}` should get the info that came with state {state}, but got {got}",
                "dropped" if sender is None else "stale",
            )


def judge_again(result: Any, case: Case) -> None:
    count = len(training.whole_episodes(result, case))
    returned, kept = as_fields(result, "returned", "kept")
    as_list(returned, "the returns of the second call", count)
    if kept is not True:
        raise Wrong("`train` itself changed the weights, or the agent's alpha, gamma or epsilon")


training.add_checks(train, trains, updates=1.5, flags=1.5, actions=2, returns=1, seed=1)
check = partial(train.check, episodes=scripts(Size(2, 9), *training.ANY_END), actions=[2, 1, 3])
check(
    "info",
    "Each state travels with its own info",
    example(episodes=[training.TIMED_OUT, training.SHORT]),
    judge=judge_info,
    bare=draw.sometimes(draw.lists(draw.index(N_STATES), 4), []),
    used=False,
    count=6,
    weight=2,
)(trains)
TITLE = "`train` leaves the agent's weights and settings alone, and can be called again"
check("again", TITLE, judge=judge_again, used=True, count=3, hidden=1)(trains)
