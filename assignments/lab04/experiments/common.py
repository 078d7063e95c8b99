"""What the parts share."""

from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any

from rlgrade.worlds import MDP, TableEnv

GAMMA = 0.99
LIMIT = 200  # steps in an episode of Taxi


def new_planner(lab: ModuleType, method: str, world: MDP, seed: int, **options: Any) -> Any:
    # The environment has `seed` itself, and the two must not draw the same numbers.
    kind = getattr(lab, method)
    return kind(world.n_states, world.n_actions, gamma=GAMMA, epsilon=0.1, seed=seed + 1, **options)


def live(
    env: TableEnv, agent: Any, seed: int, pauses: Iterable[int], *listeners: Callable[..., Any]
) -> Iterator[int]:
    """Let the agent act and observe, and yield whenever the count of real steps reaches a pause.

    The listeners are told all that the agent is told, just after it.
    """
    state, _ = env.reset(seed=seed)
    for pause in pauses:
        while env.steps < pause:
            action = agent.act(state)
            reached, reward, terminated, truncated, _ = env.step(action)
            for listen in (agent.observe, *listeners):
                listen(state, action, reward, reached, terminated)
            state = env.reset()[0] if terminated or truncated else reached
        yield pause
