// SPDX-License-Identifier: GPL-2.0-or-later
// Threads, and what they waited for.
import { functionColumn, nameColumn, numberColumn, shareColumn } from "./columns.js";
import { hint } from "./dom.js";
import { duration, ratio } from "./format.js";
import { callerLinks } from "./links.js";
import { nothingRecorded } from "./notes.js";
import { profile, sum } from "./profile.js";
import { Table, tableView } from "./table.js";

/** @param {Thread} thread */
function threadTime(thread) {
  return thread.runningNs + thread.kernelNs + thread.lockWaitNs;
}

export function threadsView() {
  const { threads } = profile;
  if (!threads.length) return { element: nothingRecorded("threads") };
  const longest = threads.reduce((most, thread) => Math.max(most, threadTime(thread)), 0);
  /** @type {(title: string, value: (thread: Thread) => number) => Column<Thread>} */
  const timeColumn = (title, value) => ({
    ...numberColumn(title, value, duration),
    share: (thread) => ratio(value(thread), longest),
  });
  /** @type {(Column<Thread> | false)[]} */
  const columns = [
    threads.some(({ pid }) => pid !== threads[0].pid) && {
      title: "Process",
      value: ({ pid }) => String(pid),
    },
    { title: "Id", value: ({ tid }) => String(tid) },
    { title: "Name", value: ({ name }) => name },
    numberColumn("Instructions", ({ instructions }) => instructions),
    shareColumn(
      "Pct.",
      ({ instructions }) => instructions,
      sum(threads, ({ instructions }) => instructions),
    ),
    numberColumn("Library calls", ({ libraryCalls }) => libraryCalls),
    timeColumn("Running", ({ runningNs }) => runningNs),
    timeColumn("In kernel", ({ kernelNs }) => kernelNs),
    timeColumn("On locks", ({ lockWaitNs }) => lockWaitNs),
  ];
  return tableView(
    new Table(threads, columns, { sortBy: "Instructions" }),
    hint("The three times do not overlap. Running time is slowed by Valgrind."),
  );
}

export function waitsView() {
  const { waits, functions } = profile;
  if (!waits.length) return { element: nothingRecorded("waits") };
  /** @type {Column<Wait>[]} */
  const columns = [
    functionColumn("Function", (wait) => functions[wait.fn]),
    numberColumn("Total", ({ totalNs }) => totalNs, duration),
    {
      ...shareColumn(
        "Pct.",
        ({ totalNs }) => totalNs,
        sum(waits, ({ totalNs }) => totalNs),
      ),
      hint: "Share of all waiting",
    },
    { title: "Kind", value: ({ kind }) => kind },
    nameColumn("On", ({ subject }) => subject),
    numberColumn("Count", ({ count }) => count),
    numberColumn("Longest", ({ longestNs }) => longestNs, duration),
    {
      ...functionColumn("Called from", (wait) => functions[wait.caller]),
      show: callerLinks,
    },
  ];
  return tableView(
    new Table(waits, columns, { sortBy: "Total" }),
    hint("Waits are real time. Those of different threads can overlap."),
  );
}
