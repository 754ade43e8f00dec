"""Writes a profile from a list of call paths, so that the viewer's tests know every figure."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

Stack = tuple[str, ...]


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


class _Writer:
    def __init__(self, paths: dict[Stack, tuple[int, int]], wall: bool, library: Collection[str],
                 file: str):
        self.paths, self.wall, self.library, self.file = paths, wall, library, file
        names = dict.fromkeys(path[-1] for path in paths)
        self.ids = {name: number for number, name in enumerate(names, 1)}
        self.spelt: set[tuple[str, int]] = set()

    def figures(self, path: Stack) -> Counter[str]:
        calls, cost = self.paths[path]
        return Counter(cost=cost, library_calls=calls * (path[-1] in self.library))

    def events(self, figures: Counter[str]) -> str:
        cost, calls = figures["cost"], figures["library_calls"]
        return f"{cost} {cost // 10} {calls}" if self.wall else f"{cost} {calls}"

    def line_of_call(self, caller: str, callee: str) -> int:
        return 0 if caller in self.library else self.ids[callee]

    def name_lines(self, keys: Sequence[str], name: str) -> Iterator[str]:
        where = [(1, "/bin/demo"), (1, self.file)]
        if name in self.library:
            where = [(2, "/lib/libc.so.6"), (2, "???")]
        for key, space, (number, text) in zip(keys, ("ob", "fl", "fn"),
                                              [*where, (self.ids[name], name)]):
            yield f"{key}=({number})" + ("" if (space, number) in self.spelt else f" {text}")
            self.spelt.add((space, number))

    def graph(self) -> Iterator[str]:
        # Children come after their parents, so going backwards sums each subtree first.
        inclusive = {path: self.figures(path) for path in self.paths}
        own: dict[str, Counter[str]] = defaultdict(Counter)
        arcs: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
        for path in reversed(self.paths):
            own[path[-1]].update(self.figures(path))
            if len(path) > 1:
                inclusive[path[:-1]].update(inclusive[path])
                arcs[path[-2]][path[-1]].update(inclusive[path], calls=self.paths[path][0])

        total = self.events(sum(own.values(), Counter()))
        yield f"summary: {total}"
        for name in self.ids:
            yield from self.name_lines(("ob", "fl", "fn"), name)
            yield f"0 {self.events(own[name])}"
            for callee, arc in arcs[name].items():
                yield from self.name_lines(("cob", "cfi", "cfn"), callee)
                yield f"calls={arc['calls']} 0"
                yield f"{self.line_of_call(name, callee)} {self.events(arc)}"
        yield f"totals: {total}"

    def records(self) -> Iterator[str]:
        for name, number in self.ids.items():
            kind, line = ("library", 0) if name in self.library else ("program", 100 * number)
            yield f"function {number} {kind} {line} 0 0 0 0"
        contexts = {path: number for number, path in enumerate(self.paths, 1)}
        for path, (calls, _) in self.paths.items():
            line = self.line_of_call(*path[-2:]) if len(path) > 1 else 0
            yield (f"context {contexts[path]} {contexts.get(path[:-1], 0)} {self.ids[path[-1]]} "
                   f"1 {line} {calls} {'' if self.wall else '0 '}{self.events(self.figures(path))}")


def profile_text(paths: Sequence[tuple[str | Stack, int, int]], *records: str, wall: bool = False,
                 library: Collection[str] = ("malloc", "strlen", "qsort", "read"),
                 file: str = "/src/demo.c", command: str = "demo") -> str:
    """Each path comes with its calls and self cost. The Nth function is called from line N.

    `records` are further `#libprof` lines, in which {name} stands for a function's number.
    """
    writer = _Writer({tuple(path.split()) if isinstance(path, str) else path: (calls, cost)
                      for path, calls, cost in paths}, wall, library, file)
    program = quoted(command)
    process = f'process 42 0 {program} {program} "exit 0" 5000000 0 3 4 1024 0 0 0 0'
    further = [record.format_map(writer.ids) for record in records]
    lines = ["# callgrind format", "#libprof format 1", "#libprof detail function",
             *["#libprof call-stats"] * wall, "version: 1", "creator: libprof", "positions: line",
             f"events: {'Ns ' * wall}Ir LibCalls", *writer.graph(),
             *(f"#libprof {row}" for row in [process, *writer.records(), *further, "end"])]
    return "\n".join(lines) + "\n"
