"""The three zips of a lab."""

import io
import json
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

import otter.generate
from otter.utils import chdir

from rlgrade import course
from rlgrade.checks.model import Lab
from rlgrade.files import remove_drafts, write_whole
from rlgrade.grading import key as keys
from rlgrade.grading.grader import ungraded
from rlgrade.grading.key import Key
from rlgrade.hosted import otter_plugin
from rlgrade.staff.shipping import contents
from rlgrade.staff.shipping.contents import Files, under
from rlgrade.staff.shipping.documents import documents
from rlgrade.staff.shipping.notebook import notebook
from rlgrade.staff.shipping.templating import render
from rlgrade.student import entry_point
from rlgrade.views.gradescope import results

STAFF_LIBRARIES = (
    "beautifulsoup4",
    "filelock",
    "nh3",
    "landlock",
    "pyseccomp",
    "pyyaml",
    "tomli",
    "tzdata",
)
NOT_RUN = "The grader could not run. That is not your fault: submit again, and tell the staff."


def build(name: str, out: Path, key: Key) -> list[Path]:
    lab = keys.load_lab(name)
    makers = {"handout": handout, "gradescope": gradescope, "otter": otter_bundle}
    # All are made before any is written, so that a failure leaves no mix of old and new.
    zips = {out / f"{lab.name}-{kind}.zip": zipped(make(lab, key)) for kind, make in makers.items()}
    remove_drafts(out)
    for path, data in zips.items():
        write_whole(path, data)
    return list(zips)


def handout(lab: Lab, key: Key) -> Files:
    name, blank = lab.name, contents.blank(lab.name)
    needs = [
        requirement
        for requirement in metadata.requires("rlgrade") or ()
        if "extra ==" not in requirement and contents.library(requirement) not in STAFF_LIBRARIES
    ]
    kit = contents.student_kit(lab, key) | {
        "__init__.py": Path(entry_point.__file__).read_bytes(),
        "constraints.txt": contents.constraints(_allowed(lab)),
    }
    files = contents.read(course.public_folder(name), ["figures/*.png", *lab.by_hand])
    files |= {file: text.encode() for file, text in documents(lab).items()}
    files |= {
        f"{name}.py": blank.encode(),
        f"{name}.ipynb": notebook(lab, blank).encode(),
        "pyproject.toml": render(
            "pyproject.toml",
            lab=lab,
            needs=needs + _allowed(lab),
            version=metadata.version("rlgrade"),
        ),
        "requirements.txt": render("requirements.txt", lab=lab),
    }
    files |= under(f"rlgrade_{name}", kit) | _otter_tests(lab, "otter-public.py")
    return under(name, files)


def gradescope(lab: Lab, key: Key) -> Files:
    not_run = results(ungraded(lab.name, NOT_RUN))
    for test in not_run["tests"]:
        test["extra_data"]["outcome"] = "grader_error"
    return contents.grading_kit(lab, key) | {
        "setup.sh": render("setup.sh", allow=_allowed(lab)),
        "constraints.txt": contents.constraints(_allowed(lab)),
        "run_autograder": render("run_autograder"),
        "requirements.txt": contents.grading_pins(_allowed(lab)).encode(),
        "not-run.json": json.dumps(not_run, indent=1).encode(),
    }


def otter_bundle(lab: Lab, key: Key) -> Files:
    config = {
        "plugins": [f"{otter_plugin.__name__}.{otter_plugin.Sandboxed.__name__}"],
        "points_possible": lab.max_score,
        "show_hidden": True,  # once grades are published
    }
    inputs = under(otter_plugin.KIT, contents.grading_kit(lab, key)) | {
        "otter_config.json": json.dumps(config).encode(),
        "requirements.txt": contents.grading_pins(_allowed(lab)).encode(),
    }
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name, data in (inputs | _otter_tests(lab, "otter-graded.py")).items():
            write_whole(Path(name), data)
        otter.generate.main(output_path="otter.zip", files=[otter_plugin.KIT])
        with zipfile.ZipFile("otter.zip") as made:
            files = {i.filename: made.read(i) for i in made.infolist() if not i.is_dir()}
    shebang, _, rest = files["run_autograder"].partition(b"\n")
    prelude = render("otter-prelude.sh", kit=otter_plugin.KIT)
    return files | {"run_autograder": b"\n".join([shebang, prelude, rest])}


def _allowed(lab: Lab) -> list[str]:
    return course.settings().lab(lab.name).allow


def _otter_tests(lab: Lab, template: str) -> Files:
    return {
        f"tests/{question.id}.py": render(template, lab=lab, question=question)
        for question in lab.questions
    }


def zipped(files: Files) -> bytes:
    """The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or the mode would be ignored
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
