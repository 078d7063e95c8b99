"""The lake on which the experiments compare sweeps with RTDP."""

from functools import cache

from gymnasium.envs.toy_text.frozen_lake import generate_random_map


@cache
def big_lake_map() -> tuple[str, ...]:
    """40 by 40, with the goal so near the start that much of the lake hardly matters."""
    rows = [row.replace("G", "F") for row in generate_random_map(size=40, p=0.9, seed=3)]
    rows[12] = rows[12][:12] + "G" + rows[12][13:]
    return tuple(rows)
