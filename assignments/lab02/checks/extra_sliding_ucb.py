"""The sliding window's counts and averages, looked at after each update."""

from typing import Any

from rlgrade.checks import Observed, Question, Size, draw, example

from .agents import ANY_ARMS, ANY_MAGNITUDE, Pulls, new_agent, pulls, run_updates

extra_sliding_ucb = Question("extra_sliding_ucb", "UCB with a sliding window", 5)
HISTORY = [(0, 4.0), (1, 1.0), (1, 2.0)]


@extra_sliding_ucb.check("counts", "N counts the pulls in the window", count=6, name="N")
@example(k=2, window=2, history=HISTORY, expected=[0, 2])
@extra_sliding_ucb.check(
    "averages",
    "Q averages the rewards in the window",
    tolerance=2e-5,
    magnitudes=ANY_MAGNITUDE,
    name="Q",
)
@example(k=2, window=2, history=HISTORY, expected=[0, 1.5])
@example(k=2, window=150, history=[(0, n / 4) for n in range(200)], expected=[31.125, 0])
def slides(
    lab: Any,
    seed: int,
    name: str,
    k: int = draw.count(ANY_ARMS),
    window: int = draw.count(Size(1, 5)),
    history: Pulls = pulls(ANY_ARMS, Size(8, 200)),
    used: bool = draw.sometimes(),
) -> Observed:
    agent = new_agent(lab.SlidingUCB, k, seed, used, window=window)
    for _ in run_updates(agent.update, history):
        yield name, getattr(agent, name)
