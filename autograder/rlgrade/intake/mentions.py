"""The files and folders that a program names. Found by pattern, since the code may not parse."""

import re
from fnmatch import fnmatchcase

IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from|import)[ \t](?:\\\n|.)*", re.MULTILINE)
QUOTED = [re.compile(f"(?<={quote})[^{quote}\n]{{1,300}}(?={quote})") for quote in "\"'"]
# What the code fills in later: f"run{n}.csv", "run%d.csv", name + ".csv" or "run_" + name.
PLACEHOLDER = re.compile(r"\{.*\}|^.*\}|\{.*|%\d*[a-z]|^(?=\.)|(?<=[._-])$")
SPECIFIC_ENOUGH = re.compile(
    r"^\w{3}|\.\w+\*?$"
)  # without a prefix or a suffix, it matches every file
MAX_PATTERNS = 200


class Mentions:
    def __init__(self) -> None:
        self.names: set[str] = set()
        self.patterns: list[str] = []

    def read(self, code: str) -> None:
        modules = re.findall(r"\w+", " ".join(IMPORT.findall(code)))
        for text in (text for quoted in QUOTED for text in quoted.findall(code)):
            if re.fullmatch(r"[\w.]+", text):  # perhaps for `import_module`
                modules.append(text.partition(".")[0])
            for part in re.split(r"[/\\]", text):
                self.names.add(part)
                self._add_pattern(PLACEHOLDER.sub("*", part))
        self.names.update(modules, (f"{module}.py" for module in modules))

    def _add_pattern(self, pattern: str) -> None:
        is_new = pattern not in self.patterns and len(self.patterns) < MAX_PATTERNS
        if re.search(r"[*?]", pattern) and SPECIFIC_ENOUGH.search(pattern) and is_new:
            self.patterns.append(pattern)

    def fits_pattern(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.patterns)
