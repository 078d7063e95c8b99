"""Draws the handout's picture: python solutions/lab05/figures.py"""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

FOLDER = Path(__file__).parents[2] / "assignments" / "lab05" / "figures"
INK, BLUE, FAINT = "#1c2330", "#56b4e9", "#b8c0cc"
STATE, TILINGS = np.array([3.6, 4.4]), 4  # the handout's example, in tiles


def tilings() -> Figure:
    figure = Figure((10, 3.1), layout="constrained")
    for k, axes in enumerate(figure.subplots(1, TILINGS, sharey=True)):
        shift = k / TILINGS
        borders = np.arange(10) - shift
        axes.hlines(borders, borders[0], borders[-1], FAINT, linewidth=0.8)
        axes.vlines(borders, borders[0], borders[-1], FAINT, linewidth=0.8)
        across, up = np.floor(STATE + shift)
        axes.add_patch(Rectangle((across - shift, up - shift), 1, 1, color=BLUE))
        axes.add_patch(Rectangle((0, 0), 8, 8, fill=False, edgecolor=INK, linewidth=1.5, zorder=3))
        axes.plot(*STATE, "o", color=INK, markersize=4)
        axes.set(title=f"Tiling {k}: tile ({across:g}, {up:g})", aspect="equal", xlabel="position")
        axes.set(xlim=(-1, 9.2), ylim=(-1, 9.2))
        axes.set_xticks([0, 8], ["−1.2", "0.6"])
        axes.set_yticks([0, 8], ["−0.07", "0.07"])
        axes.spines[:].set_visible(False)
    figure.axes[0].set_ylabel("velocity")
    return figure


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    tilings().savefig(FOLDER / "tilings.png", dpi=100)
