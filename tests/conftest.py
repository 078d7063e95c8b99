import os
from collections import Counter, defaultdict

import pytest
from hypothesis import HealthCheck, settings

from needs import need

settings.register_profile(
    "quick",
    max_examples=40,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep a file's tests in one process, so that its fixtures are built once."""
    for item in items:
        if item.path.name != "test_labs.py":
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for mark in item.iter_markers("needs"):
        for name in mark.args:
            need(name)


def no_skips(report):
    if report.skipped and os.environ.get("RLGRADE_NO_SKIPS") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"No skip is allowed. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return no_skips((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return no_skips((yield))


def pytest_terminal_summary(terminalreporter):
    """Name what was skipped, and why."""
    reasons = defaultdict(Counter)
    for report in terminalreporter.stats.get("skipped", []):
        reasons[report.longrepr[2]][report.fspath] += 1
    for reason, files in sorted(reasons.items()):
        terminalreporter.line(reason, yellow=True)
        for file, count in sorted(files.items()):
            terminalreporter.line(f"  {count} in {file}")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
