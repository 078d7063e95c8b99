"""The one judge of most scenarios: it compares what they observed with what the reference gave.

A case's `expected` lists the observations. Each has a `name` and a `tolerance`, and either the
`legal` values, or the reference's `tally` of a Sample with the number of `draws` to be judged.
"""

import math
from collections.abc import Iterator
from typing import Any

from rlgrade.checks.judges import FALSE_ALARM
from rlgrade.checks.model import Case, Wrong
from rlgrade.checks.reading import as_fields, as_list, show

Path = tuple[Any, ...]  # the indices that lead to one entry of a value
# If even the reference's rarest result came this often, assume that no other result is legal.
COMMON = 30
SHOWN = 8  # results that a message lists


def compare(result: Any, case: Case) -> None:
    observed = as_list(result, "the observations")
    for number, (pair, want) in enumerate(zip(observed, case.expected, strict=False), 1):
        got = as_list(pair, "an observation", 2)[1]
        try:
            if "tally" in want:
                _require_sample(got, want)
            else:
                require_legal(got, want)
        except Wrong as wrong:
            wrong.observation = number
            if wrong.symptom is not None:
                wrong.symptom = [f"{number}", wrong.symptom]
            raise
    if len(observed) != len(case.expected):
        raise Wrong(f"expected {len(case.expected)} results, got {len(observed)}")


def differences(got: Any, want: Any, tolerance: float, path: Path = ()) -> Iterator[Path]:
    if got == want:
        return
    if isinstance(want, list) and isinstance(got, list) and len(got) == len(want):
        for at, pair in enumerate(zip(got, want, strict=True)):
            yield from differences(pair[0], pair[1], tolerance, (*path, at))
    elif isinstance(want, dict) and isinstance(got, dict) and got.keys() == want.keys():
        for key in want:
            yield from differences(got[key], want[key], tolerance, (*path, key))
    elif isinstance(want, int | float) and isinstance(got, int | float):
        # An action or a count must be exact, however large the values around it are.
        gap = tolerance if isinstance(want, float) else min(tolerance, 0.25)
        if not want - gap <= got <= want + gap:
            yield path
    else:
        yield path


def agree(got: Any, want: Any, tolerance: float) -> bool:
    return next(differences(got, want, tolerance), None) is None


def numbers_in(value: Any) -> Iterator[float]:
    """The finite numbers in a value, at any depth."""
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from numbers_in(item)
    elif isinstance(value, int | float) and abs(value) < 1e100:
        yield value


def require_legal(got: Any, want: dict[str, Any]) -> None:
    name, legal, tolerance = want["name"], want["legal"], want["tolerance"]
    if any(agree(got, value, tolerance) for value in legal):
        return
    paths = min((list(differences(got, value, tolerance)) for value in legal), key=len)[:2]
    path, entries = paths[0], [_at(got, path) for path in paths]
    slack = max([tolerance, *(1e-5 * abs(number) for number in numbers_in(entries))])
    symptom = [str(paths), *(x if list(numbers_in(x)) == [x] else _form(x) for x in entries)]
    if len(legal) > 1:
        *options, found = _described([*legal[:SHOWN], got], name, tolerance)
        raise Wrong("expected " + "\n      or ".join(options) + f"\ngot {found}", symptom, slack)
    if len(path) == 1 and isinstance(got, list) and len(show(got) + show(legal[0])) < 90:
        path = ()  # a short row is clearer whole
    wanted, found = _at(legal[0], path), _at(got, path)
    digits = 12 if show(wanted) == show(found) else 6
    message = f"expected {_entry(name, path)} = {show(wanted, digits)}, got {show(found, digits)}"
    if _form(wanted) != _form(found) and any(numbers_in(wanted)):
        message += f"\nThat should be {_form(wanted)}, but is {_form(found)}."
    wrong = Wrong(message, symptom, slack)
    wrong.mismatch = show(wanted), show(found)
    raise wrong


def _require_sample(sample: Any, want: dict[str, Any]) -> None:
    name, draws, tolerance = want["name"], want["draws"], want["tolerance"]
    tally = [as_list(pair, name, 2) for pair in as_list(as_fields(sample, "tally")[0], name)]
    times = [count for _, count in tally]
    if not all(type(count) is int and count > 0 for count in times) or sum(times) != draws:
        raise Wrong(f"expected {draws:,} draws of {name}")
    legal, theirs = (list(column) for column in zip(*want["tally"], strict=True))
    counts, strange = [0] * len(legal), []
    for value, count in tally:
        place = next((n for n, one in enumerate(legal) if agree(value, one, tolerance)), None)
        if place is None:
            strange.append((value, count))
        else:
            counts[place] += count
    total, stray = sum(theirs), sum(count for _, count in strange)
    closed = not want["shares"] or min(theirs) >= COMMON
    if strange and (closed or _surprise(stray, draws, 0, total) > 1):
        try:
            require_legal(strange[0][0], want | {"legal": legal})
        except Wrong as wrong:
            if len(tally) > 1:
                wrong.args = (f"{wrong}\nThat was in {strange[0][1]:,} of {draws:,} tries.",)
            wrong.symptom, wrong.slack = _sample_symptom(tally, draws, tolerance)
            wrong.faint = stray < 25 < draws
            raise
    surprises = [_surprise(k, draws, n, total) for k, n in zip(counts, theirs, strict=True)]
    if want["shares"] and max(surprises) > 1:
        worst = sorted(sorted(range(len(legal)), key=lambda n: -surprises[n])[:SHOWN])
        lines = [f"{name}, in {draws:,} tries:"]
        for n, text in zip(
            worst, _described([legal[n] for n in worst], name, tolerance), strict=True
        ):
            share, true = counts[n] / draws, theirs[n] / total
            result = text.removeprefix(f"{name} = ")
            lines.append(f"  {result}: expected about {true:.0%}, got {share:.0%}")
            if surprises[n] > 1:
                lines[-1] += "  <- too common" if share > true else "  <- too rare"
        shares = [round(count / draws, 3) for count in counts[:20]]
        # The slack is over four standard errors of the gap between two samples.
        raise Wrong("\n".join(lines), shares, 3 / draws**0.5, faint=max(surprises) < 4)


def _surprise(count: int, draws: int, other: int, other_draws: int) -> float:
    """Above 1 if two samples differ by more than luck, which happens at most twice in 10^9.

    Given the two counts' sum, the first is hypergeometric, and Chernoff's bound holds for that.
    """
    share, pooled = count / draws, (count + other) / (draws + other_draws)
    sides = [(share, pooled), (1 - share, 1 - pooled)]
    divergence = sum(seen * math.log(seen / true) for seen, true in sides if seen > 0)
    return draws * divergence / -math.log(FALSE_ALARM)


def _sample_symptom(tally: list[list[Any]], draws: int, tolerance: float) -> tuple[Any, float]:
    """A sample's symptom and slack. Each result is reduced to a weighted sum of its numbers."""
    sums = [
        (sum(x * (1 + n % 7 / 7) for n, x in enumerate(numbers_in(value))), count)
        for value, count in tally
    ]
    mean = sum(value * count for value, count in sums) / draws
    rounding = max(4 * tolerance, *(1e-5 * abs(value) for value, _ in sums))
    if len(sums) <= 6 and min(count for _, count in sums) >= 3:  # another run would give the same
        return [_form(tally[0][0]), sorted(value for value, _ in sums)], rounding
    variance = sum((value - mean) ** 2 * count for value, count in sums) / draws
    return [_form(tally[0][0]), mean], 6 * math.sqrt(variance / draws) + rounding


def _described(values: list[Any], name: str, tolerance: float) -> list[str]:
    """Each value in a few words. For tables, only the entries that differ are shown."""
    paths = {path: None for value in values for path in differences(value, values[0], tolerance)}
    if all(len(show(value)) < 40 for value in values) or not paths:
        return [f"{name} = {show(value)}" for value in values]
    shown = [p for p in paths if not any(p[:n] in paths for n in range(len(p)))][:4]
    return [", ".join(f"{_entry(name, p)} = {show(_at(v, p), 8)}" for p in shown) for v in values]


def _at(value: Any, path: Path) -> Any:
    for key in path:
        value = value[key]
    return value


def _entry(name: str, path: Path) -> str:
    if path and isinstance(path[0], str):  # a dict names its own parts
        return _entry(path[0], path[1:])
    if not path:
        return name
    return f"entry {list(path)} of {name}" if " " in name else f"{name}{list(path)}"


def _form(value: Any) -> str:
    shape = []
    while isinstance(value, list):
        shape.append(str(len(value)))
        value = value[0] if value else None
    if isinstance(value, dict) and not shape:
        return "a dict"
    if shape:
        return f"{' by '.join(shape)} values"
    return "one number" if list(numbers_in(value)) == [value] else show(value)[:40]
