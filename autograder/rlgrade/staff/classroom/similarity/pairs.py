"""Weighs what programs share by how rare it is, and picks the pairs worth a person's look."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import median

import numpy as np

from rlgrade.staff.classroom.similarity.functions import Code, Function, functions_of, words_of

# A feature that only the pair has gives 1 unit of evidence. See docs/similarity.md for the method.
MIN_SHARED = 0.8  # a function counts if this share of its weight is in the other program
MIN_EVIDENCE = 15.0  # with less evidence, even equal programs may be honest
# A pair must stand out from what is usual in its class, by its similarity or by its evidence.
SIMILARITY_MARGIN = 0.35  # a pair needs this much more than the usual similarity,
SIMILARITY_BOUNDS = 0.6, 0.9  # kept within these bounds,
EVIDENCE_FACTOR = 2.25  # or this many times the usual evidence,
LARGE_EVIDENCE = 30.0  # and at least this much
MISTAKE_WEIGHT = 4.0  # the worth of a mistake that nobody else made
MAX_PARTNERS = 20  # for each program, or a class of equal files would list every pair

Mistake = tuple[str, str]  # question and id


@dataclass(frozen=True)
class Program:
    name: str
    code: Code
    in_class: bool = True  # if not, it is the staff's or an earlier term's
    teammates: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()


@dataclass(frozen=True)
class Pair:
    source: int  # a program's index. `similarity` is the share of it that is also in `other`
    other: int
    similarity: float
    evidence: float


class Comparison:
    def __init__(self, programs: Sequence[Program], skeleton: str) -> None:
        self.programs, self.words = programs, words_of(skeleton)
        self.in_class = np.array([program.in_class for program in programs], dtype=bool)
        given = {f for each in functions_of([("", skeleton)], self.words) for f in each.features}
        self.features: list[list[set[int]]] = []  # of each function of each program
        all_features, distinct = [], {}
        for n in range(len(programs)):
            named = [(each.name, each.features - given) for each in self.functions(n)]
            self.features.append([features for _, features in named])
            all_features.append(frozenset().union(*self.features[n]))
            # Equal programs count once, so that a solution does not become common by being shared.
            distinct[all_features[n]] = named
        self.weights = _weights(list(distinct.values()), self.words)
        owners = defaultdict(list)
        for n, whole in enumerate(all_features):
            for feature in whole:
                owners[feature].append(n)
        self.owners = {feature: np.array(places) for feature, places in owners.items()}
        self.makers: dict[Mistake, list[int]] = defaultdict(list)
        for n, program in enumerate(programs):
            for mistake in program.mistakes:
                self.makers[mistake].append(n)

    def functions(self, n: int) -> list[Function]:
        return functions_of(self.programs[n].code, self.words)

    def pairs(self) -> list[Pair]:
        """The closest first."""
        closest = [self._closest(n) for n in range(len(self.programs))]
        # A student's third closest program shows what chance gives, even if they copied the first.
        usual = [each[2] for each in closest if len(each) > 2 and self.in_class[each[2].source]]
        similarity = median([pair.similarity for pair in usual] or [0.0]) + SIMILARITY_MARGIN
        similarity = float(np.clip(similarity, *SIMILARITY_BOUNDS))
        evidence = median([pair.evidence for pair in usual] or [0.0]) * EVIDENCE_FACTOR
        evidence = max(evidence, LARGE_EVIDENCE)
        found = [
            pair
            for pairs in closest
            for pair in pairs
            if pair.evidence >= evidence
            or (pair.evidence >= MIN_EVIDENCE and pair.similarity >= similarity)
        ]
        found.sort(key=lambda pair: (-pair.similarity, -pair.evidence))
        best: dict[frozenset[int], Pair] = {}
        for pair in found:
            best.setdefault(frozenset([pair.source, pair.other]), pair)
        return list(best.values())

    def matches(self, n: int) -> Iterator[tuple[int, float, np.ndarray]]:
        """Each function's place and weight, and the evidence that it gives against each program."""
        repeats = Counter(feature for features in self.features[n] for feature in features)
        for place, features in enumerate(self.features[n]):
            if features:
                shared, total = np.zeros(len(self.programs)), 0.0
                for feature in sorted(features):
                    weight = self.weights[feature] / repeats[feature]
                    shared[self.owners[feature]] += weight
                    total += weight
                yield place, total, np.where(shared >= MIN_SHARED * total, shared, 0.0)

    def scores(self, n: int) -> tuple[np.ndarray, np.ndarray]:
        """The similarity of this program to each program, and the evidence."""
        evidence, total = np.zeros(len(self.programs)), 0.0
        for _, weight, shared in self.matches(n):
            evidence += shared
            total += weight
        for mistake in self.programs[n].mistakes:
            count = len(self.programs)
            weight = MISTAKE_WEIGHT * _rarity(len(self.makers[mistake]), count, count)
            evidence[self.makers[mistake]] += weight
            total += weight
        return np.round(evidence / (total or 1), 2), evidence

    def _closest(self, n: int) -> list[Pair]:
        """Classmates and others are limited separately, so many copies cannot hide their source."""
        similarity, evidence = self.scores(n)
        if not evidence.any():
            return []
        order, pairs = np.argsort(-evidence, kind="stable"), []
        for group in (order[self.in_class[order]], order[~self.in_class[order]]):
            others = islice((int(m) for m in group if self._may_pair(n, m)), MAX_PARTNERS)
            pairs += [Pair(n, m, float(similarity[m]), float(evidence[m])) for m in others]
        return sorted(pairs, key=lambda pair: -pair.evidence)

    def _may_pair(self, n: int, m: int) -> bool:
        a, b = self.programs[n], self.programs[m]
        is_team = a.name in b.teammates or b.name in a.teammates
        return n != m and (a.in_class or b.in_class) and not is_team


def _weights(programs: list[list[tuple[str, set[int]]]], given: set[str]) -> dict[int, float]:
    """Rarity is measured among those who filled the stub, since few may do an optional one."""
    writers = Counter(name for each in programs for name in {name for name, f in each if f})
    owners = Counter(f for each in programs for f in set().union(*(f for _, f in each)))
    among = dict(owners)
    for program in programs:
        for name, features in program:
            count = writers[name] if name in given else len(programs)
            for feature in features:
                among[feature] = max(among[feature], count)
    return {feature: _rarity(n, among[feature], len(programs)) for feature, n in owners.items()}


def _rarity(owners: int, among: int, programs: int) -> float:
    """Up to 1 for what only a pair has, and nearly 0 for what everyone has."""
    return math.log(among / max(owners - 1, 1)) / math.log(max(programs, 2))
