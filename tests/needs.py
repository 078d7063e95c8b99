"""What some tests need of the machine, beyond Python. Without it they are skipped, by name.

`.ci/run` installs it all, and sets RLGRADE_NO_SKIPS=1, which makes any skip a failure.
"""

import ctypes
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from rlgrade.sandbox import session

ORDINARY_USER = 54321


def chromium():
    return next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)


def python310():
    """The folder that it is installed in. Gradescope's script makes an environment with it."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [os.environ.get("RLGRADE_PYTHON310"), shutil.which("python3.10")]
    candidates += sorted(pyenv.glob("versions/3.10*/bin/python"))
    if shutil.which("uv"):
        candidates.append(subprocess.getoutput("uv python find 3.10"))
    ask = "import ensurepip, sys; assert sys.version_info[:2] == (3, 10); print(sys.base_prefix)"
    for python in filter(None, candidates):
        with suppress(OSError, subprocess.CalledProcessError):
            found = subprocess.check_output([python, "-c", ask], stderr=subprocess.DEVNULL)
            return Path(found.decode().strip())
    return None


def setpriv():
    """The start of a command by which root runs a program as an ordinary user."""
    # Python may live under root's home, so this user may read anything. That leaves the hiding
    # of files wholly to the sandbox.
    ids = [f"--reuid={ORDINARY_USER}", f"--regid={ORDINARY_USER}", "--clear-groups"]
    command = ["setpriv", *ids, "--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]
    with suppress(OSError, subprocess.CalledProcessError):
        subprocess.run([*command, "true"], check=True, capture_output=True)
        return command
    return None


def libseccomp():
    with suppress(OSError):
        return ctypes.CDLL("libseccomp.so.2")
    return None


# How to find each, and what to tell someone who lacks it.
NEEDS = {
    "bash": (lambda: shutil.which("bash"), "bash"),
    "chromium": (chromium, "Chromium on the PATH"),
    "confinement": (session.can_confine, "libseccomp, and a Linux kernel with Landlock"),
    "git": (lambda: shutil.which("git"), "git"),
    "libseccomp": (libseccomp, "libseccomp"),
    "python3.10": (python310, "Python 3.10 with venv, on the PATH or in RLGRADE_PYTHON310"),
    "root": (lambda: sys.platform == "linux" and os.geteuid() == 0, "root, on Linux"),
    "setpriv": (setpriv, "setpriv, and the capability CAP_DAC_READ_SEARCH"),
}


@cache
def have(name):
    return NEEDS[name][0]()


def need(name):
    """What was found, or else a skip. For a whole test or file, use `pytest.mark.needs(name)`."""
    if not have(name):
        pytest.skip(f"needs {NEEDS[name][1]}")
    return have(name)
