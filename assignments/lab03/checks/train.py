"""`train`, audited call by call on a scripted environment with an agent that only takes notes."""

from typing import Any

from rlgrade.checks import Question, Wrong, training
from rlgrade.checks.loops import N_ACTIONS, N_STATES, Episode, ScriptedEnv, logged

from .agents import scripted_agent

train = Question("train", "The training loop", 9)


def trains(
    lab: Any, episodes: list[Episode], actions: list[int], used: bool, first_seed: int | None = None
) -> Any:
    env, agent = ScriptedEnv(episodes), scripted_agent(lab, N_STATES, N_ACTIONS)
    settings = [agent.alpha, agent.gamma, agent.epsilon]
    seed = {} if first_seed is None else {"seed": first_seed}
    result = logged(lambda: lab.train(env, agent, len(episodes), **seed), env, agent, actions, used)
    if [agent.alpha, agent.gamma, agent.epsilon] != settings:
        raise Wrong("`train` changed the agent's alpha, gamma or epsilon", "settings changed")
    if not (agent.Q == 1).all():
        raise Wrong("`train` changed the agent's Q, which only `update` may do", "table changed")
    return result


training.add_checks(train, trains, updates=2, flags=2, actions=2, returns=2, seed=1)
