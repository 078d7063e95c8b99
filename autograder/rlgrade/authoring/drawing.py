"""Makes a check's cases: draws the inputs, and records what the reference gives for them."""

import json
import math
import random
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from itertools import combinations
from types import ModuleType
from typing import Any

import numpy as np

from rlgrade.checks.comparison import agree, numbers_in
from rlgrade.checks.data import plain
from rlgrade.checks.judges import implausible
from rlgrade.checks.model import Case, Check, Drawing
from rlgrade.checks.plans import Draw, Drawn, Plan, ordinary_plans
from rlgrade.errors import UserError
from rlgrade.grading.cases import seed_for
from rlgrade.sandbox.session import Session

EFFORT = 10  # the reference draws this many times as much as a student does
ATTEMPTS = 60  # to draw an acceptable case for one plan, before it is left out


@dataclass
class CaseMaker:
    reference: Session
    solution: ModuleType
    label: str
    check: Check
    drawing: Drawing
    oracle: Callable[..., list[Any]] | None
    specials: dict[Hashable, None] = field(default_factory=dict)

    @property
    def generators(self) -> dict[str, Drawn]:
        return {name: x for name, x in self.drawing.inputs.items() if isinstance(x, Drawn)}

    def public(self) -> list[Case]:
        """Smallest first, since the first that fails is the one that is shown."""
        examples = list(self.check.cases)
        plans = ordinary_plans(self.drawing.magnitudes, self.drawing.count)
        if not (plans and self.generators):
            return [self.worked(example) for example in examples or [Case({})]]
        cases = [*map(self.worked, examples), *self.drawn(plans, "public")]
        usual = self.drawing.magnitudes[0]
        plans = [Plan(n, usual, special=situation) for n, situation in enumerate(self.specials)]
        special = sorted(self.drawn(plans, "special"), key=lambda case: len(str(case.packed)))
        if not cases:
            raise UserError(f"No case of {self.label} could be drawn. Is `where` too strict?")
        return list({json.dumps(case.packed): case for case in cases + special}.values())

    def hidden(self, seed: str) -> list[Case]:
        """Hidden cases only defeat hard-coding, so they are few and like the public ones."""
        count = self.drawing.hidden if self.generators else 0
        return self.drawn(ordinary_plans(self.drawing.magnitudes, count), f"hidden {seed}")

    def drawn(self, plans: list[Plan], seed: str) -> list[Case]:
        cases = []
        for plan in plans:
            rng = random.Random(f"{seed} {self.label} {plan.number}")
            for _ in range(ATTEMPTS):
                draw = Draw(plan, rng, self.solution, specials=self.specials)
                for name, source in self.drawing.inputs.items():
                    draw.inputs[name] = draw(source)
                if self.drawing.where and not self.drawing.where(**draw.inputs):
                    continue
                # Rounding errors grow with the square root of the number of steps.
                length = math.sqrt(max([10, *draw.sizes.values()]) / 10)
                if case := self.recorded(draw.inputs, draw.scale, length):
                    cases.append(case)
                    break
        return cases

    def worked(self, example: Case) -> Case:
        """An example, with the reference's results. They must agree with the hand-worked one."""
        inputs = self.drawing.inputs | example.inputs
        for name, source in self.generators.items():
            if name in example.inputs:
                inputs[name] = source.adopt(inputs[name])
            elif source.derived:
                inputs[name] = Draw(Plan(0), random.Random(0), self.solution, inputs)(source)
            else:
                inputs[name] = source.usual
            if inputs[name] is ...:
                raise UserError(f"An example of {self.label} gives no `{name}`.")
        if self.check.judge and example.expected is not None:
            return Case(inputs, plain(example.expected))
        numbers = numbers_in(plain([inputs[name] for name in self.generators]))
        scale = max((abs(x) for x in numbers if isinstance(x, float)), default=0.0)
        case = self.recorded(inputs, scale, 1.0)
        if not case:
            raise UserError(f"An example of {self.label} has no clear result: {example.inputs}")
        if example.expected is not None and not _confirms(case.expected[-1], example.expected):
            found = {key: value for key, value in case.expected[-1].items() if key != "tolerance"}
            raise UserError(
                f"An example of {self.label} expects {example.expected}, "
                f"but the reference gives {str(found)[:600]}"
            )
        return case

    def recorded(self, inputs: dict[str, Any], scale: float, length: float) -> Case | None:
        """The case with its expected result, or None if that result is too unclear to grade."""
        legal = plain(self.oracle(**inputs)) if self.oracle else None
        if legal == []:
            return None
        if self.check.judge and not self.drawing.record:
            return Case(inputs, legal)
        seconds, seed = EFFORT * self.check.seconds, seed_for(self.label, "reference")
        reply = self.reference.run(
            self.label, Case(inputs).packed, seed, seconds, {"effort": EFFORT}
        )
        if reply.outcome:
            raise UserError(f"The reference fails {self.label} on {inputs}:\n{reply.detail}")
        if self.check.judge:
            return Case(inputs, reply.result)
        expected = []
        for name, value in reply.result:
            is_sample = isinstance(value, dict) and "tally" in value
            results = [result for result, _ in value["tally"]] if is_sample else [value]
            given = scale if self.drawing.scale is None else self.drawing.scale
            size = max([given, *(abs(x) for x in numbers_in(results) if isinstance(x, float))])
            tolerance = float(f"{self.drawing.tolerance * size * length:.2g}")
            expected.append({"name": name, "tolerance": tolerance})
            expected[-1] |= _merged(value, tolerance) if is_sample else {"legal": [value]}
        if legal and "tally" in expected[-1]:
            expected[-1] |= {"tally": [[value, 1] for value in legal], "shares": False}
        elif legal:
            expected[-1]["legal"] = legal
        return None if any(map(_is_ambiguous, expected)) else Case(inputs, expected)


def _merged(sample: dict[str, Any], tolerance: float) -> dict[str, Any]:
    """Results that differ by rounding alone count as one."""
    tally: list[list[Any]] = []
    for value, count in sample["tally"]:
        same = next((pair for pair in tally if agree(value, pair[0], tolerance / 100)), None)
        if same:
            same[1] += count
        else:
            tally.append([value, count])
    return sample | {"tally": sorted(tally, key=lambda pair: list(numbers_in(pair[0])))}


def _is_ambiguous(observation: dict[str, Any]) -> bool:
    """Could rounding make one of a sample's results look like another?"""
    results = [value for value, _ in observation["tally"]] if observation.get("shares") else []
    return any(agree(a, b, 4 * observation["tolerance"]) for a, b in combinations(results, 2))


def _confirms(observation: dict[str, Any], by_hand: Any) -> bool:
    tolerance = observation["tolerance"]
    if "tally" in observation:
        pairs = [item if isinstance(item, tuple) else (n, item) for n, item in enumerate(by_hand)]
        tally = observation["tally"]
        counts = [sum(n for x, n in tally if _has(x, result, tolerance)) for result, _ in pairs]
        total, chances = sum(n for _, n in tally), np.array([chance for _, chance in pairs], float)
        return sum(counts) == total and not implausible(np.array(counts), total, chances).any()
    return any(_has(value, by_hand, tolerance) for value in observation["legal"])


def _has(value: Any, by_hand: Any, tolerance: float) -> bool:
    if not isinstance(by_hand, dict):
        return agree(value, plain(by_hand), tolerance)
    entries = value if isinstance(value, dict) else np.array(value)
    return all(_has(plain(entries[at]), entry, tolerance) for at, entry in by_hand.items())
