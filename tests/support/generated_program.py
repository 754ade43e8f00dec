"""Makes up C programs from the steps in harmless/steps.h, for comparing libprof with --tool=none.

What a program prints does not depend on how its threads are scheduled.
"""

import random

STEPS = [
    "computed_goto({n})",
    "large_frame({n})",
    "through_stale_pointer({n})",
    "map_past_end({n})",
    "run_mapped_code({n})",
    "recover_from_fault({n})",
    "jump_back({n})",
    "in_coroutine({n})",
    "take_signal({n})",
    "report_lock()",
    "report_descriptors()",
    "dump()",
]
FAULTS = ["null_store", "bus_error", "divide_by_zero", "illegal_instruction", "abort",
          "call_to_nowhere"]


class Program:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.functions = []
        self.after_exec = self.function(depth=1, may_exec=False)
        self.main = self.function(depth=0, may_exec=True)

    def statement(self, depth, may_exec):
        choice = self.chance.random()
        if depth < 3 and choice < 0.3 - 0.08 * depth:
            how = self.chance.choice(["call", "in_thread", "in_thread", "in_child"])
            return f"{how}({self.function(depth + 1, may_exec, may_end=how == 'in_child')})"
        if choice > 0.92:
            return f"start_idler({self.chance.randrange(3)})"
        return self.chance.choice(STEPS).format(n=self.chance.randrange(1, 200))

    def ending(self, may_exec):
        fault = self.chance.choice(FAULTS)
        endings = [f"call({fault})", f"in_thread({fault})", f"_exit({self.chance.randrange(4)})",
                   "in_thread(exit_now)"]
        if may_exec:
            endings += ["execute_again()", "in_thread(execute_again)"]
        return self.chance.choice(endings)

    def function(self, depth, may_exec, may_end=True):
        statements = [self.statement(depth, may_exec) for _ in range(self.chance.randint(3, 8))]
        if may_end and self.chance.random() < 0.75:
            statements.append(self.ending(may_exec))
        name = f"part{len(self.functions)}"
        self.functions.append(f"static void {name}(void) {{ {'; '.join(statements)}; }}\n")
        return name

    def __str__(self):
        return as_source("steps.h", self)


class ConfinedProgram:
    """Changes its signals, identity, root, limits and filters, between forks and execs. Its steps
    are in harmless/confinement.h."""

    SIGNALS = ["SIGUSR1", "SIGTERM", "SIGPIPE", "SIGXFSZ", "SIGHUP"]
    CHANGES = ["soft-file-size", "no-file-size", "few-descriptors", "umask", "close-descriptors",
               "fail-on-unusual", "kill-on-unusual", "kill-on-reboot", "setgid"]

    # Under --tool=none, Valgrind cannot execute a program after one of these.
    LAST_CHANGES = ["rename-directory", "fail-on-files", "kill-on-files", "trap-on-files", "setuid",
                    "seteuid", "setfsuid", "chroot", "user-namespace", "private-mount"]

    def __init__(self, seed, is_traced):
        self.chance = random.Random(seed)
        # Valgrind cannot start without room for a file, so neither can a traced program.
        self.changes = [change for change in self.CHANGES
                        if not (is_traced and change in ("no-file-size", "umask"))]
        self.functions = []
        self.after_exec = self.function(depth=1, may_exec=False)
        self.main = self.function(depth=0, may_exec=True)

    def statement(self, depth, may_exec):
        choice = self.chance.random()
        if choice < 0.25 and depth < 2:
            return f"in_child({self.function(depth + 1, may_exec)})"
        if choice < 0.55:
            return f'change("{self.chance.choice(self.changes if may_exec else self.all_changes)}")'
        if choice < 0.8:
            step = self.chance.choice(["catch_signal", "ignore_signal", "leave_pending"])
            return f"{step}({self.chance.choice(self.SIGNALS)})"
        return self.chance.choice(["dump()", "report_process()", "report_signals()"]
                                  + ["fail_to_execute()"] * may_exec)

    @property
    def all_changes(self):
        return self.changes + self.LAST_CHANGES

    def function(self, depth, may_exec):
        may_exec = may_exec and self.chance.random() < 0.7
        statements = [self.statement(depth, may_exec) for _ in range(self.chance.randint(4, 8))]
        statements.append("execute_again()" if may_exec else "report_signals()")
        name = f"part{len(self.functions)}"
        self.functions.append(f"static void {name}(void) {{ {'; '.join(statements)}; }}\n")
        return name

    def __str__(self):
        return as_source("confinement.h", self)


def as_source(header, program):
    return (f'#include "harmless/{header}"\n{"".join(program.functions)}'
            "int main(int count, char **arguments) {\n"
            f"    return start(count, arguments, {program.main}, {program.after_exec});\n}}\n")
