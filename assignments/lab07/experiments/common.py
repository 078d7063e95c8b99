"""One training run, and the drawings of a policy that several parts share."""

from types import ModuleType
from typing import Any

import gymnasium as gym
import numpy as np

from rlgrade import course
from rlgrade.checks.continuous import mean_return
from rlgrade.checks.reading import as_array
from rlgrade.experiments import figures
from rlgrade.worlds import made

from ..model import CLASSES, STEPS, TASKS, jumps, policy

SQUARE = {"xlim": (-1, 1), "ylim": (-1, 1), "aspect": 1, "xticks": [-1, 0, 1], "yticks": [-1, 0, 1]}
ANGLES = np.radians(np.arange(12) * 30 + 15)
RING_OF_STARTS = 0.95 * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def best_return(world: str) -> float:
    return float(course.optima("lab07")[world]["return"])


def new_env(lab: ModuleType, world: str) -> gym.Env:
    return made(getattr(lab, CLASSES[world]), STEPS)


def trained(
    lab: ModuleType, env: gym.Env, seed: int, iterations: int, **settings: Any
) -> dict[str, Any]:
    theta, curve = lab.train(env, np.zeros((3, 2)), iterations, seed=seed, **settings)
    return {
        "theta": as_array(theta, (3, 2), "the theta that train returns"),
        "curve": as_array(curve, (iterations,), "the curve that train returns"),
        "episodes": settings["batch_size"] * np.arange(iterations),
    }


def learn(lab: ModuleType, seed: int, world: str, **settings: Any) -> dict[str, Any]:
    run = trained(lab, new_env(lab, world), seed, **settings)
    return {
        **run,
        "return": mean_return(TASKS[world], policy(run["theta"]), 10_000),
        "noiseless": mean_return(TASKS[world], policy(run["theta"], spread=0)),
        "gain x": run["theta"][0, 0],
        "gain y": run["theta"][1, 1],
    }


def learning_curves(axes: Any, results: dict[str, Any], world: str) -> None:
    for label, runs in results.items():
        window = max(1, runs["curve"].shape[1] // 50)
        figures.curves(
            axes, {label: runs["curve"]}, runs["episodes"][0], window=window, legend=False
        )
    figures.curves(axes, {}, levels={"optimum": best_return(world)}, xlabel="episodes")


def grid(size: int) -> np.ndarray:
    """The centres of size x size cells of the square, as [row, column, coordinate]."""
    side = (2 * np.arange(size) + 1) / size - 1
    return np.stack(np.meshgrid(side, side), axis=-1)


def draw_paths(axes: Any, world: str, paths: np.ndarray) -> Any:
    """Paths over the reward's contours, each until it leaves. Returns them, for a colour bar."""
    points = grid(100)
    rewards = TASKS[world].reward(points)
    contours = axes.contourf(*np.moveaxis(points, -1, 0), rewards, 12, cmap="Blues_r", alpha=0.6)
    for path, left in zip(paths.swapaxes(0, 1), jumps(paths).T, strict=True):
        inside = path[: left.argmax() + 1] if left.any() else path
        axes.plot(*inside.T, color=figures.INK, linewidth=0.9)
        axes.plot(*inside[0], "o", color=figures.INK, markerfacecolor="white", markersize=4)
        axes.plot(*inside[-1], "x" if left.any() else ".", color=figures.ALERT, clip_on=False)
    axes.set(**SQUARE, xlabel="x")
    return contours
