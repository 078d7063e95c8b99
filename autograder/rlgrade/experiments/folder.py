"""The output folder: results.json, a PNG for each figure, and a page that holds them all."""

import base64
import hashlib
import io
import json
from pathlib import Path

from rlgrade.errors import UserError
from rlgrade.experiments import figures, ranges, record, reuse
from rlgrade.experiments.model import Part, Plot, Results, parts_of
from rlgrade.experiments.running import Finished
from rlgrade.files import remove_drafts, write_whole
from rlgrade.results import Outcome
from rlgrade.submission import Submission
from rlgrade.worker.failures import summary

FORMAT = "rlgrade experiments 1"


class Folder:
    """Parts that an earlier command left here are kept, unless they are run again."""

    def __init__(self, path: Path, lab: str, work: Submission, quick: bool) -> None:
        self.path, self.lab, self.work, self.quick = path, lab, work, quick
        self.page = path / "index.html"
        self.code = hashlib.sha256(repr(sorted(work.files.items())).encode()).hexdigest()[:12]
        self.parts = self._earlier()
        self.seconds: dict[str, dict[str, float]] = {}
        self.notes: list[str] = []
        try:
            remove_drafts(path)
            self._save()
        except OSError as error:
            raise UserError(f"Cannot write to the folder {path}: {error.strerror}.") from None

    def _earlier(self) -> dict[str, record.Record]:
        results = self.path / "results.json"
        if not (results.exists() or self.page.exists()):
            return {}
        try:
            found = json.loads(results.read_bytes())
            if (found["format"], found["lab"]) == (FORMAT, self.lab):
                return found["parts"]
        except (OSError, ValueError, LookupError, TypeError):
            pass
        raise UserError(
            f"{self.path} has a results.json or an index.html that is not from {self.lab}'s "
            "experiments, and it would be overwritten. Choose another folder for --out."
        )

    def unchanged(self, part: Part, runs: int | None) -> record.Record | None:
        """The part as an earlier command left it, if running it again would give the same."""
        old = self.parts.get(part.id, {})
        if old.get("status") != "done" or old.get("quick") or "uses" not in old:
            return None
        if (runs or not self.quick) and old["runs"] != (runs or part.runs):
            return None
        if not all((self.path / name).is_file() for name in old["figures"]):
            return None
        if old["fingerprint"] != reuse.fingerprint(self.lab, self.work, old["uses"]):
            return None
        old["code"] = self.code
        return old

    def add(self, finished: Finished) -> record.Record:
        part = finished.part
        entry = {**record.record(finished), "code": self.code, "quick": self.quick}
        entry["uses"] = sorted(name for name in finished.uses if not name.startswith("__"))
        entry["fingerprint"] = reuse.fingerprint(self.lab, self.work, entry["uses"])
        if not self.quick:  # the survey is of whole runs
            ranges.add_to(entry["rows"], self.lab, part, finished.runs)
        for plot in part.plots:
            name = f"{part.id}-{plot.name}.png"
            if name in self.parts.get(part.id, {}).get("figures", ()):
                (self.path / name).unlink(missing_ok=True)
            if not finished.results:
                continue
            try:
                image = _png(plot, finished.results, self.quick)
            except Exception as error:  # it may need a variant that failed, or finite numbers
                if not finished.problems:
                    detail = f"your results could not be drawn: {summary(error, {})}"
                    entry["problems"] = {name: {"outcome": Outcome.CRASHED, "detail": detail}}
                    entry["status"] = "failed"
            else:
                write_whole(self.path / name, image)
                entry["figures"][name] = plot.caption
        self.parts[part.id] = entry
        self.seconds[part.id] = finished.seconds if part.timed else {}
        self.notes = finished.notes
        self.write()
        return entry

    def write(self) -> None:
        self._save()
        self._write_page()

    def _save(self) -> None:
        order = [part.id for part in parts_of(self.lab, ["all"])]
        self.parts = {name: self.parts[name] for name in order if name in self.parts}
        data = {"format": FORMAT, "lab": self.lab, "notes": self.notes, "parts": self.parts}
        write_whole(self.path / "results.json", json.dumps(data, indent=1) + "\n")

    def _write_page(self) -> None:
        import jinja2

        def embedded(name: str) -> str:
            image = self.path / name
            return base64.b64encode(image.read_bytes()).decode() if image.is_file() else ""

        source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
        template = jinja2.Template(source, autoescape=True, trim_blocks=True, lstrip_blocks=True)
        write_whole(self.page, template.render(folder=self, record=record, embedded=embedded))


def _png(plot: Plot, results: Results, quick: bool) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure

    image = io.BytesIO()
    with matplotlib.rc_context(figures.style()):
        figure = Figure(plot.size, layout="constrained")
        plot.draw(figure, results)
        if quick:  # its titles and lines would describe the full experiment
            for axes in figure.axes:
                axes.set(title="", xticks=[], yticks=[])
            figure.suptitle("A quick run: the figure can be drawn, but it means nothing")
        figure.savefig(image, format="png", dpi=130)
    return image.getvalue()
