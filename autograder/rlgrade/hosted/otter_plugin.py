"""Keeps a submission out of Otter's kernel, and has the zip's own kit grade it in the sandbox.

Left alone, Otter unpickles the upload's .OTTER_LOG, starts its kernel in the upload's folder, and
runs the upload there beside the tests. Any of the three would let a student set their own score.
"""

import html
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from otter.plugins import AbstractOtterPlugin
from otter.run.run_autograder.utils import OtterRuntimeError

KIT = "rlgrade-kit"  # among the zip's support files


class Sandboxed(AbstractOtterPlugin):
    def before_grading(self, config: Any) -> None:
        script = Path(self.submission_path)
        self.folder, self.root = script.parent, script.parents[1]
        self.upload = Path(tempfile.mkdtemp(prefix="upload-", dir=self.root))
        for path in list(self.folder.iterdir()):
            # Otter's copy of the kit may be a student's folder of that name, so it is never used.
            if path.name == KIT and path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path.name == "__init__.py" and path.is_file() and not path.stat().st_size:
                path.unlink()
            elif path.name != "tests":  # which Otter has just replaced with ours
                path.rename(self.upload / path.name)
        # Otter runs this empty file in place of the upload.
        blank = nbformat.writes(nbformat.v4.new_notebook())
        script.write_text(blank if script.suffix == ".ipynb" else "")
        command = [sys.executable, "-E", "-m", "rlgrade.hosted.otter_verdicts"]
        grading = subprocess.run(
            [*command, self.root, self.upload],
            cwd=self.root / "source" / "files" / KIT,
            stderr=subprocess.PIPE,
            text=True,
        )
        if grading.returncode:
            self._put_back()
            raise OtterRuntimeError(grading.stderr[-2000:] or "The grader was stopped.")

    def after_grading(self, results: Any) -> None:
        self._put_back()
        if results.has_catastrophic_failure():
            return
        verdicts = json.loads((self.root / "results" / "verdicts.json").read_bytes())
        results.set_output(html.escape(verdicts["summary"]))  # Gradescope reads it as HTML
        for name, question in verdicts["questions"].items():
            results.update_score(name, question["score"])  # rounded as everywhere else
            if question["left_out"]:
                del results.results[name]

    def _put_back(self) -> None:
        Path(self.submission_path).unlink()
        for path in list(self.upload.iterdir()):
            path.replace(self.folder / path.name)
        self.upload.rmdir()
