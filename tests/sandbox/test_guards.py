"""What submitted code cannot do. Each guard is tried on files and servers that the test makes."""

import os
import socket
import stat
import time
from pathlib import Path

import psutil
import pytest

from rlgrade import course
from rlgrade.causes import public_only
from rlgrade.views.text import report_feedback
from rlgrade.worker import confinement
from support import failures, graded, inserted, reference

SOURCE = reference("lab03")


def attempt(grader, code):
    """Run the code at the top level and inside a function. Returns how each ended."""
    source, _ = inserted(SOURCE + f"exec({code!r})\n", "evaluate", f"exec({code!r})")
    report = grader(source, ["evaluate"])
    return "".join(report.notes), failures(report).get("evaluate", "")


def refused(grader, code):
    return all("Error: [Errno" in ending for ending in attempt(grader, code))


@pytest.fixture
def private(tmp_path, user):
    """A file of the TA's, which its modes do nothing to protect."""
    path = tmp_path / "another-student.py"
    path.write_text("their work")
    os.chown(path, user, -1)
    path.chmod(0o666)
    tmp_path.chmod(0o777)
    return path


def test_the_report_names_the_means(grader):
    means = grader(SOURCE, ["evaluate"]).confinement
    assert {"Landlock", "seccomp"} <= set(means)
    assert ("an unprivileged user" in means) == (grader.user == 0)


def test_scratch_can_be_written(grader):
    code = "import os, tempfile; os.makedirs('a/b', exist_ok=True); tempfile.TemporaryFile()"
    assert attempt(grader, code) == ("", "")


@pytest.mark.parametrize("name", ["key.json", "lab03.py", "mistakes/train.py"])
def test_the_key_and_the_solutions_cannot_be_read(grader, name):
    assert refused(grader, f"open({str(course.secret_folder('lab03') / name)!r}).read()")


@pytest.mark.parametrize(
    "code",
    [
        "open(path).read()",
        "os.listdir(os.path.dirname(path))",
        "os.listdir('..')",
        "open(path, 'w')",
        "open(path + '.new', 'w')",
        "os.remove(path)",
        "os.rename(path, 'mine')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine')",
        "os.truncate(path, 0)",
        "os.chmod(path, 0)",
        "os.utime(path, (0, 0))",
    ],
)
def test_other_files_cannot_be_read_or_changed(grader, private, code):
    assert refused(grader, f"import os; path = {str(private)!r}; {code}")
    assert [path.read_text() for path in private.parent.iterdir()] == ["their work"]
    assert stat.S_IMODE(private.stat().st_mode) == 0o666


def test_solutions_that_lie_among_the_packages_are_cut_out(tmp_path):
    for name in ["numpy/a.py", "kit/labs/key.json", "kit/engine.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "shortcut").symlink_to(tmp_path / "kit")
    allowed = confinement._all_but(tmp_path, [tmp_path / "kit/labs"])
    assert set(allowed) == {tmp_path / "numpy", tmp_path / "kit/engine.py"}


def test_there_is_no_network(grader):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert refused(grader, f"import socket; socket.create_connection({server.getsockname()})")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


def test_the_environment_is_not_the_tas(grader):
    assert attempt(grader, "import os; assert 'TA_TOKEN' not in os.environ") == ("", "")
    assert refused(grader, f"open('/proc/{grader.process.pid}/environ').read()")


@pytest.mark.parametrize(
    "code", ["os.kill({pid}, 9)", "os.setsid()", "os.setpriority(0, {pid}, 5)"]
)
def test_the_grader_cannot_be_signalled_or_escaped(grader, code):
    assert refused(grader, "import os; " + code.format(pid=grader.process.pid))


def test_the_kit_is_not_a_library_for_solutions(grader):
    assert all("rlgrade" in ending for ending in attempt(grader, "import rlgrade.worlds"))


def test_the_disk_cannot_be_filled(grader):
    code = "for n in range(10**6): open(str(n), 'w').truncate(50 * 2**20)"
    report = grader(inserted(SOURCE, "evaluate", code)[0], ["evaluate", "blackjack_policy"])
    assert "too much to disk" in failures(report)["evaluate"]
    assert "blackjack_policy" not in failures(report)


def test_hidden_inputs_reach_nothing_that_is_shown_before_publication(grader):
    # It keeps every input that it meets, and shows them all in two ways.
    keep = "open('seen', 'a').write(repr(P) + '\\n'); print(open('seen').read()[-1500:])"
    source, _ = inserted(SOURCE, "value_iteration", keep)
    source, _ = inserted(source, "blackjack_policy", "raise ValueError(len(open('seen').read()))")
    questions = ["value_iteration", "blackjack_policy"]
    shown = report_feedback(public_only(grader(source, questions)))
    assert shown == report_feedback(graded("lab03", source, questions=questions, hidden=False))
    assert "ValueError" in shown


def test_text_stays_text_in_a_terminal(grader):
    code = r"print('\x1b[2J\r\x07\u202e'); raise ValueError('\x1b]0;title\x07 \ud800')"
    feedback = report_feedback(grader(inserted(SOURCE, "evaluate", code)[0], ["evaluate"]))
    assert "title" in feedback
    assert feedback.replace("\n", "").isprintable()


def test_killing_the_grader_leaves_no_process_and_no_scratch(own_grader):
    own_grader.send(inserted(SOURCE, "evaluate", "while True: pass")[0], ["evaluate"])
    parent = psutil.Process(own_grader.process.pid)
    deadline = time.monotonic() + 60
    while len(family := parent.children(recursive=True)) < 3:  # the server, a host and a runner
        assert time.monotonic() < deadline
        time.sleep(0.02)
    scratch = Path(family[0].cwd())
    parent.kill()
    while scratch.exists() or any(map(_alive, family)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def _alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
