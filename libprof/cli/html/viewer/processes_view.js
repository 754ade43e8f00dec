// SPDX-License-Identifier: GPL-2.0-or-later
// The processes of a job.
import { numberColumn } from "./columns.js";
import { hint } from "./dom.js";
import { byteSize, duration } from "./format.js";
import { nothingRecorded } from "./notes.js";
import { profile } from "./profile.js";
import { Table, tableView } from "./table.js";

export function processesView() {
  const { processes, foreign } = profile;
  if (!processes.length || foreign) return { element: nothingRecorded("figures of processes") };
  /** @type {(title: string, kind: MemoryKind) => Column<Process>} */
  const memoryColumn = (title, kind) => numberColumn(title, (process) => process[kind], byteSize);
  /** @type {Column<Process>[]} */
  const columns = [
    { title: "Process", value: ({ pid, part }) => (part ? `${pid}.${part}` : String(pid)) },
    { title: "Command", value: ({ command }) => command, className: "name" },
    { title: "Ending", value: ({ ending }) => ending },
    numberColumn("Elapsed", ({ elapsedNs }) => elapsedNs, duration),
    numberColumn("Voluntary", ({ voluntarySwitches }) => voluntarySwitches),
    numberColumn("Involuntary", ({ involuntarySwitches }) => involuntarySwitches),
    memoryColumn("Code", "code"),
    memoryColumn("Data", "data"),
    memoryColumn("Heap", "heap"),
    memoryColumn("Stacks", "stacks"),
    memoryColumn("Anonymous", "anonymous"),
  ];
  return tableView(
    new Table(processes, columns, { sortBy: "Process", ascending: true }),
    hint("Context switches, voluntary and involuntary, and peak mapped memory by kind."),
  );
}
