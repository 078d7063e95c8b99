"""Draws the handout's pictures. Run `python -m solutions.lab01.figures` at the top of the kit."""

from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from assignments.lab01.checks.tasks import ROBOT
from assignments.lab01.cliff_grid import GRID
from rlgrade.experiments import figures

from .lab01 import action_values

FOLDER = Path(__file__).parents[2] / "assignments" / "lab01" / "figures"
BLUE, ORANGE = figures.COLOURS[0], figures.ALERT


def robot(axes: Any) -> None:
    for x, name in [(0, "end"), (3, "low\n0"), (7, "high\n1")]:
        axes.add_patch(plt.Circle((x, 0), 0.55, fc="#eef2f7" if x else "#c5ccd6", ec=figures.INK))
        axes.text(x, 0, name, ha="center", va="center", size=11)
    arrows = [
        ((3.5, 0.3), (6.5, 0.3), -0.3, BLUE, (5, 0.95), "rest: pays 0"),
        ((6.75, 0.5), (7.25, 0.5), -2.4, BLUE, (7, 1.35), "rest: pays 0"),
        ((6.5, -0.3), (3.5, -0.3), -0.3, ORANGE, (5, -0.35), "work: pays 4\nchance ½"),
        ((7.25, -0.5), (6.75, -0.5), -2.4, ORANGE, (7, -1.5), "work: pays 4\nchance ½"),
        ((3.25, -0.5), (2.75, -0.5), -2.4, ORANGE, (3, -1.5), "work: pays 1\nchance ½"),
        ((2.45, 0), (0.55, 0), 0, ORANGE, (1.5, 0.35), "work: pays 1\nchance ½"),
    ]
    for start, end, bend, colour, place, label in arrows:
        style = {"arrowstyle": "-|>", "color": colour, "connectionstyle": f"arc3,rad={bend}"}
        axes.annotate("", end, start, arrowprops=style)
        axes.text(*place, label, ha="center", va="center", color=colour)
    axes.set(xlim=(-0.7, 8), ylim=(-1.9, 1.6), aspect="equal")
    axes.axis("off")


def stopping(axes: Any) -> None:
    T, R, values = np.array(ROBOT["T"]), np.array(ROBOT["R"]), [np.zeros(2)]
    for _ in range(40):
        values.append(action_values(T, R, values[-1], 0.8).max(axis=1))
    V, sweeps = np.array(values), np.arange(1, 41)
    axes.semilogy(sweeps, np.abs(V[1:] - [80 / 7, 100 / 7]).max(axis=1), label="the error")
    axes.semilogy(sweeps, np.abs(np.diff(V, axis=0)).max(axis=1), label="the change, Δ")
    axes.axhline(0.01, color=figures.INK, linestyle="--", linewidth=1, label="tol = 0.01")
    axes.set(title="Value iteration on the robot", xlabel="sweeps", ylabel="largest of any state")
    axes.legend()


def routes(axes: Any) -> None:
    figures.board(axes, GRID)
    axes.plot([0.2, 3.6], [2.1, 2.1], color=ORANGE, label="far by the cliff")
    axes.plot([0, 0, 4, 4], [1.7, 0, 0, 1.7], color=BLUE, label="far by the top")
    axes.plot([0.2, 2, 2], [1.9, 1.9, 1.3], color=figures.COLOURS[2], label="near")
    for x, y, label in [(2, 1, "A: +1"), (4, 2, "B: +10")]:
        axes.text(x, y, label, ha="center", va="center", weight="bold")
    for y, row in enumerate(GRID):
        for x, letter in enumerate(row):
            if letter in "#C":
                label = "wall" if letter == "#" else "cliff\n−10"
                axes.text(x, y, label, ha="center", va="center", color="white")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))


if __name__ == "__main__":
    plt.rcParams.update(figures.style())
    for picture in (robot, stopping, routes):
        figure, axes = plt.subplots(figsize=(6.4, 2.9), layout="constrained")
        picture(axes)
        figure.savefig(FOLDER / f"{picture.__name__}.png", dpi=110)
