"""Reads the log of the calls that a loop made on the environment and agent of `loops`.

A symptom is a word for a fault. It is given only when the log shows that very fault, and not for
whatever else goes wrong at the same place.
"""

from dataclasses import dataclass, field
from typing import Any

from rlgrade.checks.loops import Episode, length, outcome
from rlgrade.checks.model import Case, Wrong
from rlgrade.checks.reading import as_fields, as_list, show

SIZES = {"reset": 3, "step": 2, "act": 3, "update": 8}


@dataclass
class Move:
    """One call of `env.step`, with the calls that the loop made around it."""

    where: str
    state: int
    action: Any
    reward: float
    next_state: int
    terminated: bool
    truncated: bool
    choices: list[list[Any]]  # [state, action] for each choice asked for since the move before
    later: list[list[Any]] = field(default_factory=list)  # the same, until the next move
    updates: list[list[Any]] = field(default_factory=list)


@dataclass
class Play:
    """What followed one call of `env.reset`."""

    seed: Any
    script: Episode
    moves: list[Move] = field(default_factory=list)

    @property
    def one_action(self) -> bool:
        """The first action was executed again at every later step."""
        return len(self.moves) > 1 and all(m.action == self.moves[0].action for m in self.moves)


def replay(result: Any, case: Case) -> tuple[list[Play], Any]:
    """Every reset with its moves, and what the loop returned."""
    log, returned = as_fields(result, "log", "returned")
    scripts = case.inputs["episodes"]
    plays: list[Play] = []
    moves: list[Move] = []
    choices: list[list[Any]] = []
    for event in as_list(log, "the log"):
        kind, *values = as_list(event, "a call") or [None]
        if SIZES.get(str(kind)) != len(event):
            raise Wrong(f"the check could not read the call {show(event)}")
        if kind == "act":
            choices.append(values)
        elif kind == "reset" and values[1] in range(len(scripts)):
            plays.append(Play(values[0], scripts[int(values[1])]))
        elif kind == "step" and plays:
            moves.append(_next_move(plays, values[0], choices))
            choices = moves[-1].later
        elif kind == "update" and moves:
            moves[-1].updates.append(values)
        else:
            raise Wrong(f"`{kind}` was called before there was any step to learn from")
    return plays, returned


def _next_move(plays: list[Play], action: Any, choices: list[list[Any]]) -> Move:
    play = plays[-1]
    t = len(play.moves)
    state = play.moves[-1].next_state if t else play.script["states"][0]
    next_state, reward, terminated, truncated = outcome(play.script, t)
    where = f"step {t + 1} of episode {sum(bool(one.moves) for one in plays[:-1]) + 1}"
    play.moves.append(
        Move(where, state, action, reward, next_state, terminated, truncated, choices)
    )
    return play.moves[-1]


def played(plays: list[Play], count: int) -> list[Play]:
    """The episodes in which a step was taken. A reset too many does no harm."""
    found = [play for play in plays if play.moves]
    if len(found) != count:
        word = {count - 1: "one fewer", count + 1: "one more"}.get(len(found))
        raise Wrong(f"expected {count} episodes, but {len(found)} were played", word)
    return found


def require_length(play: Play, limit: int | None = None) -> None:
    want = length(play.script, limit)
    got, last = len(play.moves), play.moves[-1]
    if got != want:
        word = (
            {want - 1: "a step short", want + 1: "a step over"}.get(got) if want == limit else None
        )
        if got < want and limit is None:
            word = "left at action 0" if last.later[:1] == [[last.next_state, 0]] else "cut short"
        raise Wrong(f"expected {want:,} steps, but the last was {last.where}", word)


def require_chosen(move: Move, play: Play, chooser: str) -> None:
    """The action that was executed came from asking about the state that it was executed in."""
    if [move.state, move.action] in move.choices:
        return
    start = f"at {move.where}, in state {move.state}, env.step got {show(move.action)}"
    for state, action in move.choices:
        if action == move.action:
            word = "state stuck" if state == play.script["states"][0] else None
            raise Wrong(f"{start}, which {chooser} had chosen for state {show(state)}", word)
    word = "action stuck" if play.one_action and move is not play.moves[0] else None
    raise Wrong(f"{start}, which {chooser} had not just chosen for that state", word)
