"""Drawings that the labs share. Matplotlib is imported late, because workers never draw."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from rlgrade.experiments.estimates import margin
from rlgrade.worlds import MDP, blackjack
from rlgrade.worlds.drawing import NEVER_LEFT

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000", "#999999"]
FEWEST_RUNS_FOR_A_BAND = 5
INK, ALERT = "#1c2330", "#d55e00"
CELLS = {"C": "#3b4252", "H": "#3b4252", "#": "#3b4252", "G": "#8fd3a8", "S": "#fbe3a6"}
STEPS = {"←": (-1, 0), "→": (1, 0), "↑": (0, -1), "↓": (0, 1)}


def style() -> dict[Any, Any]:
    from matplotlib.rcsetup import cycler

    return {
        "axes.prop_cycle": cycler(color=COLOURS),
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlesize": 10,
        "font.size": 9,
        "grid.alpha": 0.3,
        "legend.framealpha": 0.9,
        "legend.edgecolor": "none",
    }


def panels(figure: Any, titles: Sequence[str], columns: int, **options: Any) -> list[Any]:
    """One titled pair of axes for each title, in rows. The options are those of `subplots`."""
    columns = min(columns, len(titles))
    grid = figure.subplots(math.ceil(len(titles) / columns), columns, squeeze=False, **options)
    for spare in grid.flat[len(titles) :]:
        spare.remove()
    for axes, title in zip(grid.flat, titles, strict=False):
        axes.set_title(title)
    return list(grid.flat[: len(titles)])


def curves(
    axes: Any,
    lines: Mapping[str, np.ndarray],
    x: Any = None,
    *,
    window: int = 1,
    levels: Mapping[str, float] | None = None,
    legend: bool = True,
    **settings: Any,
) -> None:
    """Each [run, point] array's mean in its 95% interval, as in the tables, with dashed `levels`.

    A few runs give too wide an interval to draw, so each of them is drawn faintly instead.

    `x` counts from 1 by default. Every `window` points are averaged into one. The other settings
    are those of `axes.set`, such as xlabel and ylim.
    """
    for label, runs in lines.items():
        along = np.arange(1, runs.shape[1] + 1) if x is None else np.asarray(x)
        along, runs = _window_means(along, window), _window_means(runs, window)
        mean = runs.mean(axis=0)
        marker = "o" if len(along) <= 20 else ""
        (line,) = axes.plot(along, mean, label=label, linewidth=1.5, marker=marker, markersize=3)
        if len(runs) < FEWEST_RUNS_FOR_A_BAND:
            axes.plot(along, runs.T, color=line.get_color(), alpha=0.25, linewidth=0.6)
        else:
            low, high = mean - margin(runs), mean + margin(runs)
            axes.fill_between(along, low, high, color=line.get_color(), alpha=0.15, lw=0)
    for (label, level), dashes in zip((levels or {}).items(), ["--", ":", "-."], strict=False):
        axes.axhline(level, color=INK, linestyle=dashes, linewidth=1, label=label)
    if axes.get_xlim()[1] >= 10_000:
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.locator_params("x", nbins=5)
    axes.set(**settings)
    axes.grid(True)
    if legend:
        axes.legend()


def _window_means(values: np.ndarray, window: int) -> np.ndarray:
    starts = np.arange(0, values.shape[-1], window)
    sizes = np.diff(starts, append=values.shape[-1])
    return np.add.reduceat(values.astype(float), starts, axis=-1) / sizes


def typical(scores: Any) -> int:
    """The run with the median score: a fairer one to draw than the first or the best."""
    return int(np.argsort(scores, kind="stable")[(len(scores) - 1) // 2])


def board(axes: Any, grid: Sequence[str], values: Any = None, **colouring: Any) -> Any:
    """A grid world's cells, coloured by `values` if given. Returns the image, for a colour bar.

    The colouring options are those of `imshow`, such as cmap and vmin.
    """
    from matplotlib import colormaps
    from matplotlib.colors import ListedColormap, to_rgba

    letters = np.array([list(row) for row in grid])
    rows, columns = letters.shape
    plain = values is None
    paint = np.zeros((rows, columns, 4))
    for letter, colour in CELLS.items():
        paint[letters == letter] = to_rgba(colour, float(plain or letter in NEVER_LEFT))
    image = None
    if not plain:
        shown = np.ma.masked_where(
            np.isin(letters, list(NEVER_LEFT)), np.reshape(values, letters.shape)
        )
        pale = ListedColormap(colormaps["Blues"](np.linspace(0, 0.7, 64)))  # arrows show on it
        image = axes.imshow(shown, interpolation="nearest", **{"cmap": pale, **colouring})
    axes.imshow(paint, interpolation="nearest")
    if columns <= 20:
        axes.hlines(np.arange(rows + 1) - 0.5, -0.5, columns - 0.5, "#c5ccd6", linewidth=0.5)
        axes.vlines(np.arange(columns + 1) - 0.5, -0.5, rows - 0.5, "#c5ccd6", linewidth=0.5)
        for row, column in np.argwhere(np.isin(letters, ["S", "G"])):
            axes.text(column - 0.44, row - 0.42, letters[row, column], va="top", size=7, color=INK)
    axes.set(xticks=[], yticks=[], xlim=(-0.5, columns - 0.5), ylim=(rows - 0.5, -0.5))
    axes.spines[:].set(visible=True, color="#c5ccd6")
    return image


def numbers(axes: Any, grid: Sequence[str], values: Any, form: str) -> None:
    """Write each cell's value on a `board`."""
    for state, letter in enumerate("".join(grid)):
        if letter not in NEVER_LEFT:
            row, column = divmod(state, len(grid[0]))
            text = form.format(values[state]).replace("-", "−")
            axes.text(column, row, text, ha="center", va="center", size=8, in_layout=False)


def arrows(axes: Any, world: MDP, policy: Any, marked: Any = None) -> None:
    """A policy's arrows, on a `board`. Those of the states in the mask `marked` stand out."""
    states = np.flatnonzero([letter not in NEVER_LEFT for letter in "".join(world.grid)])
    rows, columns = np.divmod(states, len(world.grid[0]))
    across, down = 0.55 * np.array([STEPS[world.arrows[policy[state]]] for state in states]).T
    colours = [ALERT if marked is not None and marked[state] else INK for state in states]
    in_cells = {"angles": "xy", "scale_units": "xy", "scale": 1, "units": "xy", "width": 0.06}
    head = {"headwidth": 4, "headlength": 4, "headaxislength": 3.6}
    axes.quiver(columns, rows, across, down, color=colours, pivot="middle", **in_cells, **head)


def strategies(figure: Any, policies: Mapping[str, Any], optimal: Any) -> None:
    """Blackjack charts: the optimal policy, then each other one with its differences crossed."""
    from matplotlib.colors import ListedColormap
    from matplotlib.patches import Patch

    colours = {"stick": "#f6dfae", "hit": "#8fc1e3"}
    policies = {"optimal": optimal, **policies}
    best = np.reshape(optimal, blackjack.SHAPE)
    grid = figure.subplots(2, len(policies), squeeze=False)
    for (label, policy), column in zip(policies.items(), grid.T, strict=True):
        for ace, axes in enumerate(column):
            chart = np.reshape(policy, blackjack.SHAPE)[12:22, 1:, ace]
            edges = np.arange(11) + 0.5, np.arange(11) + 11.5
            paint = ListedColormap(list(colours.values()))
            axes.pcolormesh(*edges, chart, cmap=paint, vmin=0, vmax=1, edgecolors="w", lw=0.4)
            sums, cards = np.nonzero(chart != best[12:22, 1:, ace])
            (crosses,) = axes.plot(cards + 1, sums + 12, "x", color=INK, label="not optimal")
            axes.set_xticks(range(1, 11), ["A", *"23456789", "10"] if ace else [])
            axes.set_yticks(range(12, 22) if label == "optimal" else [])
            axes.tick_params(length=0, labelsize=8)
            axes.spines[:].set_visible(False)
        wrong = len(blackjack.differences(policy, optimal))
        column[0].set_title(label if label == "optimal" else f"{label}\n{wrong} of 200 differ")
        column[1].set_xlabel("dealer's card")
    grid[0, 0].set_ylabel("sum, with no usable ace")
    grid[1, 0].set_ylabel("sum, with a usable ace")
    key = [Patch(color=colour, label=action) for action, colour in colours.items()]
    figure.legend(handles=[*key, crosses], loc="outside lower center", ncols=3)
