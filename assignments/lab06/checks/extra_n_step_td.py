"""n-step TD prediction, on one episode."""

from typing import Any

from rlgrade.checks import Question, Size, call, draw

from .prediction import LONG, SHORT, STATES, Episode, episode, worked

extra_n_step_td = Question("extra_n_step_td", "n-step TD", 5)
STRAIGHT = ([0, 1, 2], [3, -1, 5])


@extra_n_step_td.check("one_step", "With n = 1 it is TD(0)", n=1, count=6)
@worked(episode=STRAIGHT, expected=[1.38, 2.06, 4.1])
@extra_n_step_td.check("to_the_end", "Where the episode ends first, only rewards count", n=20)
@worked(episode=STRAIGHT, expected=[1.515, 2.15, 4.1])
@extra_n_step_td.check(
    "returns", "The target is n rewards and then a value, all discounted", n=draw.one_of(2, 3)
)
@worked(episode=STRAIGHT, n=2, expected=[1.434, 2.15, 4.1])
@extra_n_step_td.check(
    "revisits",
    "Every visit is learned from, and each update sees the ones before it",
    episode=episode(LONG, revisits=True),
)
@worked(episode=([0, 1, 0], [3, -1, 5]), n=1, expected=[1.742, 1.8242, 4])
@extra_n_step_td.check("arguments", "The arguments are left unchanged", n=1, count=4, keeps=True)
def learns(
    lab: Any,
    V: Any = draw.values(STATES),
    episode: Episode = episode(SHORT, revisits=False),
    n: int = draw.count(Size(1, 40)),
    alpha: float = draw.step_size(),
    gamma: float = draw.discount(0.0, 1.0),
    keeps: bool = False,
) -> Any:
    if keeps:
        return call(lab.n_step_td, V, *episode, n, alpha, gamma, used=True)
    return lab.n_step_td(V, *episode, n, alpha, gamma)
