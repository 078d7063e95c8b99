"""Draws the handout's pictures: python solutions/lab02/figures.py"""

from math import comb
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

FOLDER = Path(__file__).parents[2] / "assignments" / "lab02" / "figures"
INK, BLUE, ORANGE = "#1c2330", "#0072b2", "#e69f00"


def testbed() -> Figure:
    figure, rng = Figure((8, 3), layout="constrained"), np.random.default_rng(1)
    axes, means = figure.subplots(), rng.normal(size=10)
    rewards = rng.normal(means, size=(4000, 10))
    axes.violinplot(rewards, range(10), widths=0.8, showextrema=False)
    axes.plot(means, "_", color=INK, markersize=26, markeredgewidth=2)
    axes.set(xticks=range(10), xlabel="arm", ylabel="reward", ylim=(-4.5, 4.5))
    axes.set_title("What ten arms pay. A line marks each true mean")
    return figure


def ucb() -> Figure:
    figure = Figure((7, 2), layout="constrained")
    axes, arms = figure.subplots(), ["arm 0, pulled 8 times", "arm 1, pulled once"]
    estimates = np.array([1, 0.5])
    bonuses = 2 * np.sqrt(np.log(10) / np.array([8, 1]))
    axes.barh(arms, estimates, color=BLUE, label="estimate")
    bars = axes.barh(arms, bonuses, left=estimates, color=ORANGE, label="bonus")
    axes.bar_label(bars, [f"{score:.2f}" for score in estimates + bonuses], padding=4)
    axes.set(xlabel="score", xlim=(0, 4))
    axes.invert_yaxis()
    axes.legend(frameon=False)
    return figure


def beliefs() -> Figure:
    figure = Figure((7, 3), layout="constrained")
    axes, p = figure.subplots(), np.linspace(0, 1, 300)
    records = {"no pulls": (0, 0), "3 wins, 1 loss": (3, 1), "30 wins, 20 losses": (30, 20)}
    for label, (wins, losses) in records.items():
        n = wins + losses
        density = (n + 1) * comb(n, wins) * p**wins * (1 - p) ** losses
        axes.plot(p, density, label=label)
        axes.fill_between(p, density, alpha=0.12)
    axes.set(xlabel="the arm's chance of a win", ylabel="belief (density)", xlim=(0, 1), ylim=0)
    axes.legend(frameon=False)
    return figure


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for draw in (testbed, ucb, beliefs):
        figure = draw()
        figure.axes[0].spines[["top", "right"]].set_visible(False)
        figure.savefig(FOLDER / f"{draw.__name__}.png", dpi=100)
