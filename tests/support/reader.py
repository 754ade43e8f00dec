"""Reads profiles and summaries for the tests, sharing nothing with libprof's own reader."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

NAME_SPACES = {"ob": "ob", "cob": "ob", "fn": "fn", "cfn": "fn",
               "fl": "fl", "fi": "fl", "fe": "fl", "cfi": "fl"}
NAME_LINE = re.compile(r"(\w+)=\((\d+)\)(?: (.*))?")

# In a static program these register the unwinder's tables, and give them up at exit. What they call
# in the C library depends on the version of libgcc.
UNWINDER_SETUP = {"frame_dummy", "__deregister_frame_info", "release_registered_frames",
                  "btree_destroy"}


@dataclass
class Profile:
    """Sums over any number of files. A function is known by its name alone."""

    costs: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    arcs: Counter[tuple[str, str]] = field(default_factory=Counter)
    inclusive: Counter[tuple[str, str]] = field(default_factory=Counter)  # instructions of each arc
    sites: Counter[tuple[str, int, str]] = field(default_factory=Counter)  # file, line, callee
    arcs_by_object: Counter[tuple[str, str]] = field(default_factory=Counter)
    paths: Counter[tuple[str, ...]] = field(default_factory=Counter)  # calls, root first

    @property
    def calls(self) -> Counter[str]:
        return +self.costs["LibCalls"]

    @property
    def instructions(self) -> Counter[str]:
        return +self.costs["Ir"]

    def calls_along(self, *ending: str) -> int:
        return sum(n for path, n in self.paths.items() if path[-len(ending):] == ending)

    def without_unwinder_setup(self) -> "Profile":
        """Takes the library calls that are made under UNWINDER_SETUP out of `calls`."""
        calls = self.costs["LibCalls"].copy()
        for path, count in self.paths.items():
            if path[-1] in calls and UNWINDER_SETUP.intersection(path):
                calls[path[-1]] -= count
        return replace(self, costs={**self.costs, "LibCalls": calls})


def read(*files: Path) -> Profile:
    """Also reads callgrind's files, if they were written with --compress-pos=no."""
    profile = Profile()
    for file in files:
        lines = file.read_bytes().decode().split("\n")
        functions = _add_graph(profile, lines)
        _add_paths(profile, lines, functions)
    return profile


def read_whole(*files: Path) -> Profile:
    """Reads libprof's files, and checks that each is complete and agrees with itself."""
    for file in files:
        text, profile = file.read_bytes().decode(), read(file)
        assert text.endswith("\n#libprof end\n"), f"{file} is cut short"
        totals = " ".join(str(cost.total()) for cost in profile.costs.values()) or "0 0"
        assert f"\nsummary: {totals}\n" in text and f"\ntotals: {totals}\n" in text
        in_contexts = re.findall(r"^#libprof context(?: \d+){7} (\d+) (\d+)", text, re.M)
        assert sum(int(cost) for cost, _ in in_contexts) == profile.instructions.total()
        assert sum(int(calls) for _, calls in in_contexts) == profile.calls.total()
        assert max(profile.inclusive.values(), default=0) <= profile.instructions.total()
    return read(*files)


def _add_graph(profile: Profile, lines: Iterable[str]) -> dict[str, str]:
    """Returns the functions' names by id."""
    names: dict[str, dict[str, str]] = defaultdict(dict)
    current: dict[str, str] = {}
    events: list[str] = []
    positions, calls = 1, None
    for line in lines:
        words = line.split()
        if line.startswith("events:"):
            events = words[1:]
        elif line.startswith("positions:"):
            positions = len(words) - 1
        elif line.startswith("calls="):
            calls = int(words[0].removeprefix("calls="))
        elif line[:1].isdigit():
            costs = dict(zip(events, map(int, words[positions:])))
            if calls is None:
                for event, cost in costs.items():
                    profile.costs[event][current["fn"]] += cost
                continue
            callee = current["cfn"]
            profile.arcs[current["fn"], callee] += calls
            profile.inclusive[current["fn"], callee] += costs.get("Ir", 0)
            profile.arcs_by_object[Path(current["ob"]).name, callee] += calls
            profile.sites[Path(current["fl"]).name, int(words[positions - 1]), callee] += calls
            calls = None
        elif match := NAME_LINE.fullmatch(line):
            key, number, name = match.groups()
            name = names[NAME_SPACES[key]].setdefault(number, name)
            current["fl" if key in ("fi", "fe") else key] = name
    return names["fn"]


def _add_paths(profile: Profile, lines: Iterable[str], functions: dict[str, str]) -> None:
    paths: dict[str, tuple[str, ...]] = {"0": ()}
    for line in lines:
        if match := re.fullmatch(r'#libprof fn (\d+) .* "(.*)"', line):
            functions[match[1]] = match[2]
        elif line.startswith("#libprof context "):
            number, parent, function, _, _, calls = line.split()[2:8]
            paths[number] = (*paths[parent], functions[function])
            profile.paths[paths[number]] += int(calls)


@dataclass
class Row:
    instructions: int
    calls: int | None


def summary_rows(log: str) -> dict[str, Row]:
    """The rows of the first summary in Valgrind's log, in order."""
    lines = re.sub(r"(?m)^==\d+== ?", "", log).partition("Lib.Pct.\n")[2].split("\n")
    rows = {}
    for line in lines:
        match = re.match(r"(.*?) +([\d,]+) +\d+\.\d\d(?: +([\d,]+))?", line)
        if not match:
            break
        name, cost, calls = match.groups()
        rows[name] = Row(int(cost.replace(",", "")), int(calls.replace(",", "")) if calls else None)
    return rows


def warnings(log: str) -> list[str]:
    return re.findall(r"Warning: (.*)", log)
