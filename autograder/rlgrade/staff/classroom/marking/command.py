"""Runs the marking page until Ctrl-C, and then brings the grades up to date."""

import signal
import tempfile
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from html import escape
from pathlib import Path

from rlgrade.errors import UserError
from rlgrade.staff.classroom.marking.api import MarkingApi
from rlgrade.staff.classroom.marking.server import Server
from rlgrade.staff.classroom.pages import terminal
from rlgrade.staff.classroom.scoring.summary import Summary
from rlgrade.staff.classroom.storage.store import DECISIONS
from rlgrade.views.terminal import say


def run(
    out: Path,
    course_file: Path | None,
    apply: Callable[[], Summary],
    port: int,
    hide: bool,
    opens: bool,
) -> None:
    api = MarkingApi(out, course_file, apply)
    try:
        server = Server(api, port)
    except OSError as error:
        raise UserError(f"Port {port} cannot be used: {error.strerror}.") from None
    url = f"{server.url}&hide=1" if hide else server.url
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # The browser is given a file that only its owner can read, and not the token itself.
    with server, tempfile.TemporaryDirectory(dir=api.store.private) as folder:
        start = Path(folder).resolve() / "mark.html"
        start.write_text(f'<meta http-equiv="refresh" content="0; url={escape(url)}">')
        with suppress(KeyboardInterrupt):
            say(f"Mark at {url}\nKeep that address to yourself.")
            say(f"Each mark is saved at once in {out / DECISIONS}. Press Ctrl-C to finish.")
            if opens:
                threading.Thread(target=webbrowser.open, args=[start.as_uri()], daemon=True).start()
            server.serve_forever()
    with api.marks.lock:
        if api.unapplied:
            terminal.show(apply(), out)
