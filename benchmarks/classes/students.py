"""Composes students from the ways to fill each stub that `common.txt` and `LAB.txt` list.

In those files, `== NAME` starts a rule, named for a stub or for a habit, and `--` parts its ways.
`-- QUESTION ID` starts a wrong way. Within a way:

    «a¦b¦c»    one of these
    @rule‹x›   one way of that rule, with x in place of X. A student mostly keeps to one way
    $name      the student's own word, from the rule `$name`

The k-th choice is k ** 1.5 times less likely than the first, which is the textbook's. So of four
ways the first gets 60% of the class, and honest programs look alike.
"""

import ast
import random
import re
import textwrap
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rlgrade.authoring.skeleton import BLOCK, reference, skeleton

SKEW = 1.5
WRONG = 0.06  # the chance of a wrong way, in each rule that has one
HABIT = 0.8  # the chance of keeping to one's usual way
OPTIONAL = 0.25  # the share of students who do the optional questions
UNFINISHED = 0.1  # the share who stop early

Mistake = tuple[str, ...]  # question and id


@dataclass(frozen=True)
class Student:
    source: str
    mistakes: dict[Mistake, str]  # the stub that holds each. These are labels, not the grader's
    answers: dict[str, str]  # the code in each stub that was filled


def generated_class(lab: str, size: int, seed: int) -> list[Student]:
    return [_Writer(lab, random.Random(f"{seed} {n}")).student() for n in range(size)]


def narrow_class(lab: str, size: int, seed: int) -> list[Student]:
    """A harder class to judge: only six texts for each stub. Its programs are not meant to run."""
    rng, authors, students = random.Random(seed), generated_class(lab, 20, seed), []
    texts = {
        stub: [each.answers[stub] for each in authors if stub in each.answers][:6]
        for stub, question in _stubs(lab)
        if stub in _rules(lab) and not question.startswith("extra_")
    }
    for _ in range(size):
        answers = {stub: rng.choice(choices) for stub, choices in texts.items()}
        students.append(Student(filled(lab, answers), {}, answers))
    return students


def filled(lab: str, answers: dict[str, str]) -> str:
    """The skeleton with this code in its stubs."""
    stubs = iter(_stubs(lab))

    def fill(block: re.Match[str]) -> str:
        code = answers.get(next(stubs)[0])
        return textwrap.indent(code, block["indent"]) + "\n" if code else skeleton(block[0])

    return BLOCK.sub(fill, reference(lab))


class _Writer:
    def __init__(self, lab: str, rng: random.Random) -> None:
        self.lab, self.rng, self.rules = lab, rng, _rules(lab)
        self.habits: dict[str, str] = {}
        self.mistakes: dict[Mistake, str] = {}
        self.stub = ""

    def student(self) -> Student:
        stubs = [(name, question) for name, question in _stubs(self.lab) if name in self.rules]
        if self.rng.random() > OPTIONAL:
            stubs = [each for each in stubs if not each[1].startswith("extra_")]
        if self.rng.random() < UNFINISHED:
            stubs = stubs[: self.rng.randint(len(stubs) // 3, len(stubs))]
        answers = {}
        for self.stub, _ in stubs:
            code = re.sub(r"\$\w+", lambda word: self.usual(word[0]), self.expand(self.stub))
            answers[self.stub] = "\n".join(line for line in code.split("\n") if line.strip())
        return Student(filled(self.lab, answers), self.mistakes, answers)

    def pick(self, choices: list[str]) -> str:
        return self.rng.choices(choices, [k**-SKEW for k in range(1, len(choices) + 1)])[0]

    def usual(self, rule: str) -> str:
        return self.habits.setdefault(rule, self.pick(self.rules[rule][()]))

    def expand(self, rule: str, argument: str = "") -> str:
        ways = self.rules[rule]
        text = self.usual(rule) if self.rng.random() < HABIT else self.pick(ways[()])
        if len(ways) > 1 and self.rng.random() < WRONG:
            mistake = self.rng.choice([key for key in ways if key])
            text, self.mistakes[mistake] = self.pick(ways[mistake]), self.stub
        text = re.sub(r"\bX\b", lambda _: argument, text)
        while found := re.search(r"«([^«»]*)»", text):
            text = _replaced(found, self.pick(found[1].split("¦")))
        while found := re.search(r"@(\w+)\b(?:‹([^‹›]*)›|(?!‹))", text):
            text = _replaced(found, self.expand(found[1], found[2] or ""))
        return text


def _replaced(found: re.Match[str], new: str) -> str:
    """Further lines, which ⏎ also starts, are indented like the line that is changed."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    line = before.rpartition("\n")[2]
    indent = line[: len(line) - len(line.lstrip())]
    return before + re.sub("[\n⏎]", "\n" + indent, new) + after


@cache
def _rules(lab: str) -> dict[str, dict[Mistake, list[str]]]:
    """Each rule's ways, by their mistake. The right ways are under ()."""
    rules: dict[str, dict[Mistake, list[str]]] = {}
    for name in ("common", lab):
        text = (Path(__file__).parent / f"{name}.txt").read_text(encoding="utf-8")
        for rule in re.split(r"^== ", text, flags=re.MULTILINE)[1:]:
            head, _, body = rule.partition("\n")
            title, *words = head.split()
            ways = rules[title] = {(): words}
            for way in [] if words else re.split(r"^--", "\n" + body, flags=re.MULTILINE):
                mistake, _, code = way.partition("\n")
                ways.setdefault(tuple(mistake.split()), []).append(code.strip("\n"))
    return rules


@cache
def _stubs(lab: str) -> list[tuple[str, str]]:
    """The name, such as `Agent.act`, and the question of each stub."""
    source = reference(lab)
    tree, stubs = ast.parse(source), []
    for block in BLOCK.finditer(source):
        line, names, body = source.count("\n", 0, block.end("code")), [], tree.body
        for _ in range(min(2, len(block["indent"]) // 4)):
            scopes = [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
            for node in [node for node in scopes if node.lineno <= line][-1:]:
                names.append(node.name)
                body = node.body
        stubs.append((".".join(names), block["question"]))
    return stubs
