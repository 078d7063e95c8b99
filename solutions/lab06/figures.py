"""Draws the handout's pictures: python solutions/lab06/figures.py"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from rlgrade import course
from rlgrade.experiments import figures

FOLDER = Path(__file__).parents[2] / "assignments" / "lab06" / "figures"
model = course.module("assignments.lab06.model")


def step() -> Figure:
    figure = Figure((8, 3.3), layout="constrained")
    titles = ["1. Where the move up lands", "2. Where the wind leaves the agent"]
    for axes, wind in zip(figures.panels(figure, titles, 2), (False, True), strict=True):
        chances = model.chances(3 * 12 + 9, 0, wind).reshape(12, 12)[2:5, 8:12]
        axes.imshow(chances, cmap="Blues", vmin=0, vmax=1.8)
        for row, column in np.argwhere(chances):
            axes.text(column, row, f"{chances[row, column]:.3f}", ha="center", va="center")
        for row, name in enumerate(["goal B", "from here"]):
            axes.text(1, row - 0.3, name, ha="center", va="center", weight="bold")
        axes.hlines([0.5, 1.5], -0.5, 3.5, "#c5ccd6")
        axes.vlines([0.5, 1.5, 2.5], -0.5, 2.5, "#c5ccd6")
        axes.set_xticks(range(4), [f"column {column}" for column in range(8, 12)])
        axes.set_yticks(range(3), [f"row {row}" for row in range(2, 5)])
    return figure


def traces() -> Figure:
    figure = Figure((9, 2.9), layout="constrained")
    path = [(3, 0), (3, 1), (2, 1), (2, 2), (2, 3), (1, 3), (1, 4), (0, 4)]
    titles = ["The path to the goal", "What SARSA learns", "What Sarsa(0.9) learns"]
    for axes, fading in zip(figures.panels(figure, titles, 3), (1, 0, 0.81), strict=True):
        figures.board(axes, ["....G", ".....", ".....", "S...."])
        for t, (row, column) in enumerate(path[:-1]):
            trace = fading ** (len(path) - 2 - t)
            down, across = np.subtract(path[t + 1], path[t]) * 0.6
            if trace:
                start = column - across / 2, row - down / 2
                size = {"width": 0.13 * trace, "head_length": 0.25, "head_width": 0.1 + 0.3 * trace}
                axes.arrow(*start, across, down, length_includes_head=True, lw=0, **size)
    return figure


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for draw in (step, traces):
        draw().savefig(FOLDER / f"{draw.__name__}.png", dpi=100)
