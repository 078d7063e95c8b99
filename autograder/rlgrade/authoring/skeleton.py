"""Makes the students' skeleton from the marked reference.

# BEGIN SOLUTION question_id: The instruction, which may run on
#   over comment lines that are indented like this one.
...
# END SOLUTION
"""

import re
import textwrap

from rlgrade import course
from rlgrade.errors import UserError

BLOCK = re.compile(
    r"^(?P<indent> *)# BEGIN SOLUTION (?P<question>\w+): (?P<instruction>.+\n(?: *#   .+\n)*)"
    r"(?P<code>(?:(?!.*# BEGIN SOLUTION).*\n)*?)"
    r"(?P=indent)# END SOLUTION\n",
    re.MULTILINE,
)


def reference(lab: str) -> str:
    return (course.secret_folder(lab) / f"{course.original(lab)}.py").read_text(encoding="utf-8")


def correct_programs(lab: str) -> dict[str, str]:
    alternates = sorted((course.secret_folder(lab) / "alternates").glob("*.py"))
    return {"reference": reference(lab)} | {
        path.stem: path.read_text(encoding="utf-8") for path in alternates
    }


def skeleton(source: str) -> str:
    result = BLOCK.sub(_stub, source)
    # A marker that is left over would hand out the solution next to it.
    if stray := re.search(r".*(BEGIN|END)\s+SOLUTION.*", result, re.IGNORECASE):
        raise UserError(f"This marker is malformed or has no partner: {stray[0].strip()}")
    return result


def _stub(block: re.Match[str]) -> str:
    indent = block["indent"]
    words = re.sub(r"\n *# +", " ", block["instruction"])
    todo = textwrap.wrap(f"TODO ({block['question']}): {words}", 98 - len(indent))
    return "".join(f"{indent}# {line}\n" for line in todo) + f"{indent}raise NotImplementedError\n"
