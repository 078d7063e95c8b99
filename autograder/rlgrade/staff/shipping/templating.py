"""Fills in the files under templates/."""

from typing import Any

import jinja2

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader("rlgrade.staff.shipping"),
    undefined=jinja2.StrictUndefined,
    keep_trailing_newline=True,
    trim_blocks=True,
)
_templates.filters["literal"] = ascii  # Otter opens a test file in the system's own encoding


def render(template: str, **values: Any) -> bytes:
    return _templates.get_template(f"{template}.jinja").render(**values).encode()
