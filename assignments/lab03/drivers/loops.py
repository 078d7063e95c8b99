"""`train` and `evaluate`, run on stand-ins so that every call they make can be audited."""

from types import ModuleType
from typing import Any

from rlgrade.checks.model import Wrong

from .standins import Episode, Log, Recorder, ScriptedEnv, length, recorder

SPARE = 50  # calls of the environment that a loop may make beyond the script, before it is stopped


def train(
    lab: ModuleType, episodes: list[Episode], actions: list[int], first_seed: int | None = None
) -> dict[str, Any]:
    log: Log = []
    env = ScriptedEnv(log, episodes, sum(map(length, episodes)) + 2 * len(episodes) + SPARE)
    agent = recorder(lab, log, actions)
    before = agent.alpha, agent.gamma, agent.epsilon
    options = {} if first_seed is None else {"seed": first_seed}
    returned = lab.train(env, agent, len(episodes), **options)
    if (agent.alpha, agent.gamma, agent.epsilon) != before:
        raise Wrong("`train` changed the agent's alpha, gamma or epsilon", "settings changed")
    return {"log": log, "returned": returned}


def evaluate(
    lab: ModuleType, episodes: list[Episode], actions: list[int], seeds: list[int], **options: int
) -> dict[str, Any]:
    log: Log = []
    limit = options.get("max_steps", 1000)
    steps = sum(limit if episode["end"] == "never" else length(episode) for episode in episodes)
    env = ScriptedEnv(log, episodes, steps + 2 * len(episodes) + SPARE, seeds)
    player = Recorder()
    player.follow_script(log, actions)
    returned = lab.evaluate(env, lambda state: player.act(state), list(seeds), **options)
    return {"log": log, "returned": returned}
