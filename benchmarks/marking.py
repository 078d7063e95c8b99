"""How long a TA waits on the marking page, measured in Chromium."""

import random
import shutil
import statistics
import threading
import time
from functools import partial

from benchmarks.measuring import Bench, cost
from rlgrade import course, written
from rlgrade.authoring.skeleton import reference, skeleton
from rlgrade.staff.classroom.marking.api import MarkingApi
from rlgrade.staff.classroom.marking.server import Server
from rlgrade.staff.classroom.term import decisions
from rlgrade.staff.classroom.term.command import applied
from rlgrade.staff.classroom.term.decisions import Decision

LAB, SIZE, MOVES = "lab03", 300, 100
# Applies an item and presses Enter. It ends when the next answer has been painted.
MOVE = """async () => {
  const press = (key) =>
    document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  const answer = () => document.querySelector("#answer .own");
  const frame = () => new Promise(requestAnimationFrame);
  const old = answer();
  press("1");
  const started = performance.now();
  press("Enter");
  do await frame(); while (!answer() || answer() === old);
  await new Promise(setTimeout);
  return performance.now() - started;
}"""


def marking(bench: Bench) -> None:
    """The marking page, on a generated class of 300"""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        bench.say("Chromium", "not installed")
        return
    out, ids = bench.folder / "out", course.written_questions(LAB)
    _write_class(bench)
    settings = bench.write("course.toml", f"[labs.{LAB}]\nwritten = 20")
    cost("rlgrade", "grade", LAB, bench.folder / "class", "--out", out, "--course", settings)
    # The last question of the evening, when decisions.csv is at its longest.
    earlier = [Decision(f"student{n}", id, "3", "Say why.") for n in range(SIZE) for id in ids[:-1]]
    decisions.put(out, earlier)
    api = MarkingApi(out, None, partial(applied, out, None, None, None, False))
    with Server(api) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        started = time.perf_counter()
        page.goto(server.url)
        page.wait_for_selector("#answer .own")
        bench.time("the first answer", time.perf_counter() - started)
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def processor_time() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

        times, costs, started = [], [], time.process_time()
        for _ in range(MOVES):
            page.wait_for_timeout(250)  # far less than anyone takes to read
            before = processor_time()
            times.append(page.evaluate(MOVE))
            costs.append(processor_time() - before)
        page.get_by_text("Saved", exact=True).wait_for()
        served = 1000 * (time.process_time() - started) / MOVES
        server.shutdown()
    assert len(decisions.read(out)) == len(earlier) + MOVES
    for what, each in {
        "moving on (target 100 ms)": times,
        "  the page's processor time": costs,
    }.items():
        bench.say(what, f"median {statistics.median(each):.0f} ms, slowest {max(each):.0f} ms")
    bench.say("  the server's, which the page does not wait for", f"mean {served:.0f} ms")
    started = time.perf_counter()
    api.update()
    bench.time("updating the grades", time.perf_counter() - started)


def _write_class(bench: Bench) -> None:
    """Each answer has 120 words, a formula and a table."""
    words = written.words((course.secret_folder(LAB) / "answers.md").read_text(encoding="utf-8"))
    rng, code = random.Random(0), skeleton(reference(LAB))
    rest = "$r + \\gamma \\max_a Q(s', a)$\n\n| Method | Return |\n| --- | --- |\n| SARSA | -27 |\n"
    for n in range(SIZE):
        numbers = range(1, len(course.written_questions(LAB)) + 1)
        answers = [f"## {q}.\n{' '.join(rng.choices(words, k=120))} {rest}" for q in numbers]
        bench.write(f"class/student{n}/answers.md", "\n".join(answers))
        bench.write(f"class/student{n}/{LAB}.py", code)
