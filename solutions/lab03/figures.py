"""Draws the handout's pictures: python solutions/lab03/figures.py"""

from pathlib import Path

from matplotlib.figure import Figure

FOLDER = Path(__file__).parents[2] / "assignments" / "lab03" / "figures"
INK, BLUE, FAINT = "#1c2330", "#0072b2", "#b8c0cc"


def backups() -> Figure:
    figure = Figure((9, 2.9), layout="constrained")
    weights: dict[str, list[float]] = {
        "SARSA": [1, 0, 0],
        "Expected SARSA": [0.1, 0.8, 0.1],
        "Q-learning": [0, 1, 0],
    }
    values = [3, 7, -1]
    for axes, (name, shares) in zip(figure.subplots(1, 3), weights.items(), strict=True):
        axes.plot([1, 1], [2, 1], color=INK)
        for x, (share, value) in enumerate(zip(shares, values, strict=True)):
            colour = BLUE if share else FAINT
            axes.plot([1, x], [1, 0], color=colour, linewidth=1 + 3 * share)
            axes.plot(x, 0, "o", color=colour, markersize=9)
            axes.text(x, -0.38, f"{value}".replace("-", "−"), ha="center", color=colour, size=12)
            if 0 < share < 1:
                axes.text((1 + x) / 2 + (0.1 if x else -0.34), 0.5, f"{share}", color=BLUE)
        axes.plot(1, 2, "o", color=INK, markersize=9)
        axes.plot(1, 1, "o", color="white", markeredgecolor=INK, markersize=22)
        for y, label in ((1.95, "s, a"), (1.5, "R"), (0.97, "s′")):
            axes.text(1.2, y, label, color=INK)
        worth = sum(share * value for share, value in zip(shares, values, strict=True))
        axes.set(title=f"{name}: V′ = {worth:g}", xlim=(-0.5, 2.5), ylim=(-0.5, 2.2))
        axes.axis("off")
    return figure


def returns() -> Figure:
    figure = Figure((9, 2.1), layout="constrained")
    axes = figure.subplots()
    steps = [("s0, a1", 1, 7.21), ("s1, a1", -3, 6.9), ("s0, a1", 2, 11), ("s1, a0", 10, 10)]
    box = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": INK}
    for x, (pair, reward, G) in enumerate(steps):
        colour, use = (FAINT, "a second visit") if x == 2 else (BLUE, "a sample")
        axes.text(x, 1, pair, ha="center", va="center", bbox=box)
        axes.annotate("", (x + 0.78, 1), (x + 0.22, 1), arrowprops={"arrowstyle": "->"})
        axes.text(x + 0.5, 1.12, f"R = {reward}".replace("-", "−"), ha="center")
        axes.text(x, 0.45, f"G = {G}", ha="center", color=colour, size=12)
        axes.text(x, 0.2, use, ha="center", color="#6b7480")
    axes.text(4, 1, "end", ha="center", va="center", bbox=box)
    axes.set(title="With γ = 0.9, each G is its reward plus 0.9 times the next G")
    axes.set(xlim=(-0.4, 4.3), ylim=(0.1, 1.45))
    axes.axis("off")
    return figure


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for draw in (backups, returns):
        draw().savefig(FOLDER / f"{draw.__name__}.png", dpi=100)
