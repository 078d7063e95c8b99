from typing import Any

from rlgrade.checks import Observed, Question, call, draw, example

from .tasks import ANY_REWARDS, ENDING, ENDLESS, ROBOT, STATES, VERY_LARGE, VERY_SMALL, rescaled

action_values = Question("action_values", "Action values from state values", 8)


@action_values.check("backup", "An action is worth its reward, plus the discounted next value")
@example(T=[[[0.25, 0.75]], [[1, 0]]], R=[[1], [-2]], V=[4, 8], gamma=0.8, expected=[[6.6], [1.2]])
@action_values.check("endings", "After the episode ends, nothing more is earned", T=ENDING, count=6)
@example(**ROBOT, V=[5, 10], expected=[[8, 3], [8, 10]])
@example(T=[[[0.0001]]], R=[[0]], V=[10_000], gamma=0.8, expected=[[0.8]])
@example(T=[[[1e-12]]], R=[[0]], V=[10**12], gamma=0.8, expected=[[0.8]])
def looks_ahead(
    lab: Any,
    T: Any = ENDLESS,
    R: Any = ANY_REWARDS,
    V: Any = rescaled(draw.values(STATES, integers=True), VERY_LARGE, VERY_SMALL),
    gamma: float = draw.discount(0.0, 1.0),
    used: bool = draw.sometimes(),
) -> Observed:
    yield "Q", call(lab.action_values, T, R, V, gamma, used=used)
