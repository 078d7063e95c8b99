"""What `rlgrade run` costs, and where its speed comes from."""

import subprocess
import time
from collections.abc import Callable

import gymnasium as gym
import numpy as np

from benchmarks.baseline import processor_time
from benchmarks.measuring import BIN, Bench, cost
from rlgrade import course
from rlgrade.worker.loader import load
from rlgrade.worlds import TableEnv, blackjack, cliff, lake, taxi

TARGETS = {"lab03": 38, "lab04": 28}  # and 40 for the others


def steps(bench: Bench) -> None:
    """One step, beside plain Gymnasium"""
    for name, options, world in [
        ("Blackjack-v1", {"sab": True}, blackjack.model()),
        ("CliffWalking-v1", {}, cliff()),
        ("CliffWalkingSlippery-v1", {}, cliff(slippery=True)),
        ("Taxi-v4", {}, taxi()),
        ("FrozenLake-v1", {}, lake()),
    ]:
        actions = np.random.default_rng(0).integers(world.n_actions, size=20_000).tolist()
        theirs, ours = (
            processor_time(_walk(env, actions)) / len(actions)
            for env in (gym.make(name, **options), TableEnv(world))
        )
        bench.say(name, _beside(ours, theirs))

    lab, _ = load(course.secret_folder("lab03") / "lab03.py")
    env = TableEnv(lake(), max_steps=100)
    agent = lambda: lab.QLearning(16, 4, alpha=0.1, gamma=0.99, seed=0)  # noqa: E731
    ours = processor_time(lambda: lab.train(env, agent(), 5000, seed=0)) / (env.steps / 3)
    bench.say("Q-learning: the reference and the yardstick", _beside(ours, bench.yardstick / 1e5))


def runs(bench: Bench) -> None:
    """rlgrade run on one core, figures included (processor time)"""
    for lab in course.names():
        secret = course.secret_folder(lab)
        for name, path in [("reference", f"{lab}.py"), ("ordinary", "alternates/ordinary.py")]:
            command = ["rlgrade", "run", lab, secret / path, "--out", bench.folder / lab / name]
            target = TARGETS.get(lab, 40) if name == "reference" else None
            bench.time(f"{lab}, {name}", cost(*command, "--jobs", 1, cores=1).processor, target)


def first_tables(bench: Bench) -> None:
    """The wait for the first table of rlgrade run, with an ordinary program (wall time)"""
    for lab in course.names():
        path = course.secret_folder(lab) / "alternates/ordinary.py"
        command = [BIN / "rlgrade", "run", lab, path, "--out", bench.folder / lab]
        started = time.perf_counter()
        with subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, text=True
        ) as process:
            next(line for line in process.stdout or () if "──" in line)
            bench.time(lab, time.perf_counter() - started, 3)
            process.terminate()


def _walk(env: gym.Env, actions: list[int]) -> Callable[[], None]:
    def walk() -> None:
        env.reset(seed=0)
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()

    return walk


def _beside(ours: float, theirs: float) -> str:
    return f"{ours * 1e6:8.2f} µs against {theirs * 1e6:.1f}: {theirs / ours:.0f} times as fast"
