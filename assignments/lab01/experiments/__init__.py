"""The experiments that `rlgrade run lab01` runs on your functions."""

from . import gambler, lakes, taxi, time_limit

PARTS = [
    lakes.DISCOUNTS,
    lakes.EFFORT,
    time_limit.PART,
    time_limit.RANDOM_LAKES,
    taxi.PART,
    gambler.PART,
]
