// SPDX-License-Identifier: GPL-2.0-or-later
// The processes of the job, as `libprof processes` shows them. All are listed, even while the page
// shows only one.
import { nameColumn, numberColumn, shareColumn, waitingColumn } from "./columns.js";
import { breakable, code, element, hint, note } from "./dom.js";
import { byteSize, costText, costTitle, duration } from "./format.js";
import { routeLink, routeSelect } from "./links.js";
import { nothingRecorded } from "./notes.js";
import { canShowAlone, chosenProcess, costOf, job, processNames, sum } from "./profile.js";
import { route } from "./route.js";
import { Table, tableView } from "./table.js";

const MOST_INDENTED = 12;

const processListings = [
  { id: "cost", label: "By cost", sortBy: costTitle },
  { id: "tree", label: "As a tree", sortBy: "Process" },
  { id: "memory", label: "Memory and switches", sortBy: "Heap" },
];

/** @param {Process} process */
function commandCell(process) {
  const label = breakable(process.label);
  const name = canShowAlone(process)
    ? routeLink({ process: processNames.keyOf(process), view: "", fn: "" }, label)
    : element("span", {}, label);
  name.title = process.command;
  const cell = element(
    "div",
    { className: "process" },
    name,
    process.isFork > 0 && hint(" (fork)"),
  );
  cell.style.setProperty("--depth", String(Math.min(process.depth, MOST_INDENTED)));
  return cell;
}

/** @returns {(Column<Process> | false)[]} */
function costColumns() {
  return [
    numberColumn(costTitle, costOf, costText),
    shareColumn("Pct.", costOf, sum(job.processes, costOf)),
    numberColumn("With children", ({ inclusive }) => inclusive, costText),
    waitingColumn(job.processes),
    numberColumn("Elapsed", ({ elapsedNs }) => elapsedNs, duration),
    { title: "Ending", value: ({ ending }) => ending },
  ];
}

/** @returns {Column<Process>[]} */
function memoryColumns() {
  /** @type {(title: string, kind: MemoryKind) => Column<Process>} */
  const peak = (title, kind) => ({
    ...numberColumn(title, (process) => process[kind], byteSize),
    hint: "The most that was mapped",
  });
  /** @type {(title: string, value: (process: Process) => number) => Column<Process>} */
  const switches = (title, value) => ({ ...numberColumn(title, value), hint: "Context switches" });
  return [
    peak("Code", "code"),
    peak("Data", "data"),
    peak("Heap", "heap"),
    peak("Stacks", "stacks"),
    peak("Anonymous", "anonymous"),
    switches("Voluntary", ({ voluntarySwitches }) => voluntarySwitches),
    switches("Involuntary", ({ involuntarySwitches }) => involuntarySwitches),
  ];
}

function howToShowOne() {
  if (job.processes.length === 1) return undefined;
  if (job.processes.every(canShowAlone)) return hint("Click a command to see that process alone.");
  return note(
    "A process without a link is only in this page's sum. To see it alone, run ",
    code("libprof html --process=PID"),
    " on the job's own files.",
  );
}

/** @returns {View} */
export function processesView() {
  const { processes, foreign } = job;
  if (!processes.length || foreign) return { element: nothingRecorded("figures of processes") };
  const listing = processListings.find(({ id }) => id === route.by) ?? processListings[0];
  /** @type {(Column<Process> | false)[]} */
  const columns = [
    {
      title: "Process",
      hint: "Sorts as a tree",
      value: ({ id }) => id,
      show: ({ pid }) => String(pid),
      ascends: true,
    },
    {
      ...nameColumn("Command", ({ label, command, pid }) => [label, command, pid].join("\n")),
      show: commandCell,
    },
    ...(listing.id === "memory" ? memoryColumns() : costColumns()),
  ];
  const table = new Table(processes, columns, {
    sortBy: listing.sortBy,
    ascending: listing.id === "tree",
    target: chosenProcess,
    className: "processes cards",
  });
  return tableView(
    table,
    routeSelect("by", "Show", processListings, listing.id, { sort: "" }),
    howToShowOne(),
  );
}
