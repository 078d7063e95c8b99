"""A test that lacks what it needs is skipped by name, unless no skip is allowed."""

import os
import shutil
import subprocess
import sys

import pytest

from support import CHECKOUT

FILES = {
    "test_one.py": "import pytest\n@pytest.mark.needs('git')\ndef test_git(): assert False\n"
    "def test_plain(): pass\n",
    "test_two.py": "import pytest\npytest.importorskip('no_such_library')\n",
}


@pytest.mark.parametrize(("no_skips", "ending"), [("", "1 passed, 2 skipped"), ("1", "2 errors")])
def test_a_skip_is_named_or_fails_the_run(tmp_path, no_skips, ending):
    for name in ("conftest.py", "needs.py"):
        shutil.copy(CHECKOUT / "tests" / name, tmp_path)
    for name, code in FILES.items():
        (tmp_path / name).write_text(code)
    bare = {"PATH": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "RLGRADE_NO_SKIPS": no_skips}
    command = [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | bare, capture_output=True, text=True
    )
    assert done.returncode == bool(no_skips)
    assert ending in done.stdout.splitlines()[-1]
    assert "needs git" in done.stdout and "no_such_library" in done.stdout
