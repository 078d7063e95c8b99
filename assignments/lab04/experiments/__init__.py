"""The experiments that `rlgrade run lab04` runs on your planners."""

from . import big_lake, blackjack, change, lake, taxi

PARTS = [
    taxi.PART,
    lake.PART,
    blackjack.PART,
    big_lake.PART,
    taxi.LEFTOVERS,
    change.PART,
    lake.SAMPLES,
    blackjack.AFRESH,
    big_lake.LABELS,
]
