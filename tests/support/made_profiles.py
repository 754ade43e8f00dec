"""Profiles made up from a list of call paths, so that a test knows every figure."""

import re
from collections import Counter
from collections.abc import Container, Iterable

LIBRARY = {"malloc", "strlen", "qsort", "read"}

# A path, its calls and its self cost. The total is 10,000.
PATHS = [
    ("(process)", 0, 0),
    ("(process) main", 1, 1000),
    ("(process) main parse", 2, 2000),
    ("(process) main parse xmalloc", 30, 300),
    ("(process) main parse xmalloc malloc", 30, 3000),
    ("(process) main parse strlen", 500, 1500),
    ("(process) main report", 1, 200),
    ("(process) main report xmalloc", 10, 100),
    ("(process) main report xmalloc malloc", 10, 1000),
    ("(process) main report qsort", 1, 400),
    ("(process) main report qsort compare", 50, 250),
    ("(process) main report qsort compare strlen", 100, 250),
]


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def profile_text(listed: Iterable[tuple[str | tuple[str, ...], int, int]], *records: str,
                 wall: bool = False, library: Container[str] = LIBRARY,
                 file: str = "/src/demo.c", command: str = "demo") -> str:
    """A profile of these paths. Function number N is at line 100 N, and called from line N.

    `records` are further `#libprof` lines, in which <name> stands for a function's number.
    """
    paths = [(tuple(path.split()) if isinstance(path, str) else path, calls, self_cost)
             for path, calls, self_cost in listed]
    ids = {name: n for n, name in enumerate(dict.fromkeys(path[-1] for path, *_ in paths), 1)}
    contexts = {path: n for n, (path, *_) in enumerate(paths, 1)}
    cost, library_calls = Counter[str](), Counter[str]()
    arcs: dict[str, dict[str, list[int]]] = {name: {} for name in ids}
    for path, calls, self_cost in paths:
        counted = calls * (path[-1] in library)
        cost[path[-1]] += self_cost
        library_calls[path[-1]] += counted
        for depth in range(1, len(path)):
            arc = arcs[path[depth - 1]].setdefault(path[depth], [0, 0, 0])
            arc[0] += calls * (depth == len(path) - 1)
            arc[1] += self_cost
            arc[2] += counted

    def events(amount: int, calls: int) -> str:
        return f"{amount} {amount // 10} {calls}" if wall else f"{amount} {calls}"

    spelt = set()

    def cite(key: str, number: int, text: str) -> str:
        space = {"cob": "ob", "cfi": "fl", "cfn": "fn"}.get(key, key), number
        line = f"{key}=({number})" + ("" if space in spelt else f" {text}")
        spelt.add(space)
        return line

    def function(keys: tuple[str, str, str], name: str) -> list[str]:
        place = (2, "/lib/libc.so.6", "???") if name in library else (1, "/bin/demo", file)
        return [cite(keys[0], place[0], place[1]), cite(keys[1], place[0], place[2]),
                cite(keys[2], ids[name], name)]

    total = events(sum(cost.values()), sum(library_calls.values()))
    lines = ["# callgrind format", "#libprof format 1", "#libprof detail function",
             *["#libprof call-stats"] * wall, "version: 1", "creator: libprof", "positions: line",
             f"events: {'Ns ' * wall}Ir LibCalls", f"summary: {total}"]
    for name in ids:
        lines += function(("ob", "fl", "fn"), name)
        lines.append(f"0 {events(cost[name], library_calls[name])}")
        for callee, (calls, *inclusive) in arcs[name].items():
            lines += [*function(("cob", "cfi", "cfn"), callee), f"calls={calls} 0",
                      f"{ids[callee] * (name not in library)} {events(*inclusive)}"]
    rows = [f'process 42 0 {quoted(command)} {quoted(command)} "exit 0" 5000000 0 3 4 1024 0 0 0 0']
    rows += [f"function {n} library 0 0 0 0 0" if name in library
             else f"function {n} program {100 * n} 0 0 0 0" for name, n in ids.items()]
    for path, calls, self_cost in paths:
        placed = len(path) > 1 and path[-2] not in library
        rows.append(f"context {contexts[path]} {contexts.get(path[:-1], 0)} {ids[path[-1]]} "
                    f"1 {ids[path[-1]] * placed} {calls} {'0 ' * (not wall)}"
                    + events(self_cost, calls * (path[-1] in library)))
    rows += [re.sub(r"<(\w+)>", lambda match: str(ids.get(str(match[1]), match[0])), record)
             for record in records]
    return "\n".join([*lines, f"totals: {total}", *(f"#libprof {row}" for row in rows),
                      "#libprof end", ""])
