"""What the two optional questions share: a table of state values, and one whole episode."""

from functools import partial

from rlgrade.checks import Size, draw, example, experience

STATES, SHORT, LONG = Size(3, 30), Size(1, 12), Size(2, 150)
Episode = tuple[list[int], list[float]]  # the states, and the rewards
worked = partial(example, V=[1, 2, 4], alpha=0.1, gamma=0.9)


@draw.generator
def episode(case: draw.Draw, length: Size, revisits: bool) -> Episode:
    steps = case(experience.episodes(STATES, 1, length, revisits=revisits))
    return [step[0] for step in steps], [step[2] for step in steps]
