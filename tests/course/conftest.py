import pytest

from rlgrade import course
from rlgrade.sandbox import launcher
from rlgrade.staff import course_setup


@pytest.fixture
def follow(tmp_path, monkeypatch):
    """follow(text) saves a course file and follows it, until the test ends."""
    monkeypatch.setattr(course, "_followed", course.settings())
    monkeypatch.setattr(launcher, "hidden", set(launcher.hidden))

    def follow(text):
        path = tmp_path / "course.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        course_setup.load(path)
        return course.settings()

    return follow
