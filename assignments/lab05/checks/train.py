"""`train`, audited call by call on a script whose states are arrays, each with its own info."""

from functools import partial
from typing import Any

import numpy as np
from gymnasium import spaces

from rlgrade.checks import Question, Size, Wrong, draw
from rlgrade.checks.data import plain
from rlgrade.checks.loops import N_ACTIONS, N_STATES, UPDATE, Recorder, ScriptedEnv, logged, scripts
from rlgrade.checks.model import Case
from rlgrade.checks.reading import show
from rlgrade.checks.training import ANY_END, add_checks, whole_episodes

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


def _require_info(method: str, state: Any, info: Any, bare: list[int]) -> None:
    if not isinstance(state, int) or not isinstance(info, dict | None):
        raise Wrong(f"`{method}` should get a state and an info, got {show([state, info])}")
    sender = int(np.argmin(info[MASK])) - N_ACTIONS if info and MASK in info else None
    if sender != (None if state in bare else state):
        got = "no mask" if sender is None else f"the one that came with state {sender}"
        message = f"`{method}` should get the info that came with state {state}, but got {got}"
        raise Wrong(message, "dropped" if sender is None else "stale")


def trains(lab: Any, episodes: Any, actions: Any, used: bool, **options: Any) -> Any:
    """Only with the option `bare` are infos checked. It lists the states whose info is empty."""
    bare, seed = options.get("bare"), options.get("first_seed")

    class Script(ScriptedEnv):
        def _observe(self, state: int) -> tuple[Any, dict[str, Any]]:
            info = {} if bare and state in bare else {MASK: MASKS[state].copy()}
            return np.array([state, 0.5], np.float32), info

    class Agent(Recorder, lab.LinearAgent):
        def act(self, state: Any, info: Any = None) -> int:
            if bare is not None:
                _require_info("act", _number(state), info, bare)
            return super().act(_number(state))

        def update(self, *args: Any, **kwargs: Any) -> None:
            given = dict(zip([*UPDATE, "next_info"], args, strict=False)) | kwargs
            states = {name: _number(given.get(name)) for name in ("state", "next_state")}
            super().update(**given | states)
            if bare is not None and isinstance(given.get("truncated"), dict):
                raise Wrong("`update` got the info as `truncated`, so an argument is missing")
            if bare is not None and env.phase != "terminated":  # after that, no info is needed
                _require_info("update", env.s, given.get("next_info"), bare)

    env = Script(episodes)
    env.observation_space = spaces.Box(0, N_STATES, (2,))
    env.action_space = spaces.Discrete(ACTIONS)
    encoder = encoder_with(lab, np.ones((N_STATES, ACTIONS, 1)), [0.5], "array")
    agent = Agent(encoder, alpha=0.3, gamma=0.8, epsilon=0.2, seed=1)
    seeded = {} if seed is None else {"seed": seed}
    log = logged(lambda: lab.train(env, agent, len(episodes), **seeded), env, agent, actions, used)
    settings = [agent.alpha, agent.gamma, agent.epsilon, *encoder.w]
    if options.get("settings") and settings != [0.3, 0.8, 0.2, 0.5]:
        raise Wrong("`train` itself changed the weights, or the agent's alpha, gamma or epsilon")
    return log


def judge(result: Any, case: Case) -> None:
    """The scenario has checked the rest."""
    if not any(move.updates for play in whole_episodes(result, case) for move in play.moves):
        raise Wrong("`train` never called `update`")


add_checks(train, trains, updates=1.5, flags=1.5, actions=2, returns=1, seed=1)
check = partial(train.check, judge=judge, episodes=scripts(Size(2, 9), *ANY_END), actions=[2, 1, 3])
BARE = draw.sometimes(draw.lists(draw.index(N_STATES), 4), [])
check("info", "Each state travels with its info", bare=BARE, used=False, count=6, weight=2)(trains)
TITLE = "`train` leaves the agent's weights and settings alone, and can be called again"
check("again", TITLE, settings=True, used=True, count=3, hidden=1)(trains)
