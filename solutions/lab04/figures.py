"""Draws the handout's pictures: python solutions/lab04/figures.py"""

import math
from pathlib import Path

from matplotlib.figure import Figure

FOLDER = Path(__file__).parents[2] / "assignments" / "lab04" / "figures"
INK, BLUE, ORANGE = "#1c2330", "#0072b2", "#e69f00"


def backwards() -> Figure:
    figure = Figure((9, 2.2), layout="constrained")
    axes = figure.subplots()
    circle = {"boxstyle": "circle,pad=0.5", "facecolor": "white", "edgecolor": INK}
    for x, state in enumerate(["s0", "s1", "s2", "end"]):
        axes.text(x, 1, state, ha="center", va="center", bbox=circle)
    steps = [(0, 6.4, "third"), (0, 8, "second"), (10, 10, "first")]
    for x, (reward, value, turn) in enumerate(steps):
        axes.annotate("", (x + 0.85, 1), (x + 0.13, 1), arrowprops={"arrowstyle": "->"})
        axes.text(x + 0.5, 1.1, f"r = {reward}", ha="center")
        axes.text(x + 0.5, 0.6, f"Q = {value}", ha="center", color=BLUE, size=12)
        axes.text(x + 0.5, 0.38, f"updated {turn}", ha="center", color=BLUE)
    axes.set_title("The step that pays 10 has just been taken, with γ = 0.8 and α = 1")
    axes.set(xlim=(-0.3, 3.3), ylim=(0.25, 1.45))
    axes.axis("off")
    return figure


def bonus() -> Figure:
    figure = Figure((9, 2.3), layout="constrained")
    axes = figure.subplots()
    for name, visits, mean in [("hit", 2, 0.0), ("stick", 8, 0.25)]:
        label, extra = f"{name}, n = {visits}", math.sqrt(math.log(10) / visits)
        means = axes.barh(label, mean, 0.6, color=BLUE)
        bonuses = axes.barh(label, extra, 0.6, left=mean, color=ORANGE)
        axes.bar_label(bonuses, [f"{mean:g} + {extra:.2f} = {mean + extra:.2f}"], padding=6)
    axes.legend([means, bonuses], ["mean", "bonus"], frameon=False, loc="upper right")
    axes.set(title="With N = 10 and c = 1, the next simulation hits", xlim=(0, 1.35))
    axes.spines[["top", "right"]].set_visible(False)
    return figure


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for draw in (backwards, bonus):
        draw().savefig(FOLDER / f"{draw.__name__}.png", dpi=100)
