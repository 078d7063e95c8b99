"""Draws the handout's pictures: python solutions/lab07/figures.py"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Circle

FOLDER = Path(__file__).parents[2] / "assignments" / "lab07" / "figures"
INK, BLUE, ORANGE = "#1c2330", "#0072b2", "#d55e00"


def worlds() -> Figure:
    figure = Figure((9, 2.7), layout="constrained")
    starts, *others = figure.subplots(1, 3)
    starts.set(title="Episodes start in the shade", facecolor="#fbe3a6", ylabel="y")
    starts.add_patch(Circle((0, 0), 0.9, facecolor="white", edgecolor=INK, linestyle=":"))
    x, y = np.meshgrid(np.linspace(-1, 1, 200), np.linspace(-1, 1, 200))
    rewards = {"chakra": -np.hypot(x, y), "vishamC": -(0.5 * x**2 + 5 * y**2)}
    for axes, (name, reward) in zip(others, rewards.items(), strict=True):
        figure.colorbar(axes.contourf(x, y, reward, 11, cmap="Blues_r"), ax=axes)
        axes.set_title(f"The reward in {name}")
    for axes in (starts, *others):
        axes.plot(0, 0, "+", color=INK)
        axes.set(xlim=(-1, 1), ylim=(-1, 1), xticks=[-1, 0, 1], yticks=[-1, 0, 1])
        axes.set(aspect=1, xlabel="x")
    return figure


def reinforce() -> Figure:
    figure = Figure((7, 3), layout="constrained")
    axes = figure.subplots()
    actions = np.random.default_rng(1).standard_normal((40, 2))
    better = actions[:, 0] < 0
    axes.plot(*actions[better].T, "+", color=BLUE, label="did better than usual")
    axes.plot(*actions[~better].T, "_", color=ORANGE, label="did worse than usual")
    axes.plot(0, 0, "o", color=INK, label="the mean μ, and its move")
    axes.annotate("", (-1.3, 0), (0, 0), arrowprops={"arrowstyle": "->", "linewidth": 2})
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    axes.set(title="Forty actions drawn in one state", xlabel="dx", ylabel="dy")
    axes.set(xlim=(-3, 3), ylim=(-3, 3), aspect=1)
    return figure


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for draw in (worlds, reinforce):
        draw().savefig(FOLDER / f"{draw.__name__}.png", dpi=100)
