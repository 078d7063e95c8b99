"""A part is run again exactly when code that it can reach has changed."""

from collections import Counter

import pytest

from rlgrade.experiments import running
from rlgrade.experiments.model import parts_of
from rlgrade.experiments.reuse import fingerprint
from rlgrade.experiments.showing import run_and_show
from rlgrade.submission import Submission
from support import edited, inserted, reference

SOURCE = reference("lab03")


def same(before, after):
    works = (Submission.from_text("lab03", source) for source in (before, after))
    return len({fingerprint("lab03", work, ["ExpectedSarsa", "train"]) for work in works}) == 1


@pytest.mark.parametrize(
    "function", ["ExpectedSarsa.next_value", "Agent.act", "epsilon_greedy_probs", "train"]
)
def test_a_change_within_reach_counts(function):
    assert not same(SOURCE, inserted(SOURCE, function, "x = 1")[0])


def test_comments_docstrings_and_other_functions_do_not_count():
    assert same(SOURCE, inserted(SOURCE, "MonteCarlo.update", "x = 1")[0])
    assert same(SOURCE, inserted(SOURCE, "train", "# a note")[0])
    assert same(SOURCE, edited(SOURCE, "Let the agent learn", "Learn"))
    assert same(SOURCE, f"{SOURCE}\nif __name__ == '__main__':\n    print(1)\n")


def test_code_that_is_reached_indirectly_counts():
    for line in ("HELPER = evaluate", "HELPER = globals()['eval' + 'uate']"):
        source = f"{SOURCE}\n{line}\n"
        assert not same(source, inserted(source, "evaluate", "x = 1")[0])


def test_run_skips_an_unchanged_part_and_names_a_slow_line(tmp_path, capsys, monkeypatch):
    def run(source):
        (tmp_path / "lab03.py").write_text(source, encoding="utf-8")
        assert run_and_show(
            "lab03", tmp_path / "lab03.py", tmp_path / "out", ["3-warmup"], 1, 1, False
        )
        return " ".join(capsys.readouterr().out.split())

    monkeypatch.setattr(running, "SLOW_SECONDS", 0)
    slow, line = inserted(SOURCE, "Agent.act", "sum(range(3000))")
    assert f"goes to lab03.py, line {line}: sum(range(3000))" in run(slow)
    assert "not run again" in run(inserted(slow, "evaluate", "x = 1")[0])
    assert "not run again" not in run(SOURCE)


def test_no_line_is_blamed_for_time_that_is_spent_elsewhere():
    (part,) = parts_of("lab03", ["3a"])
    finished = running.Finished(part, 1, seconds={"a": 99}, samples=Counter({"": 90, "line 3": 10}))
    assert finished.slow_line() is None
