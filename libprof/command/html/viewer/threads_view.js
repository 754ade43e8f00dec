// SPDX-License-Identifier: GPL-2.0-or-later
// Where each thread's time went.
import { numberColumn, shareColumn } from "./columns.js";
import { hint } from "./dom.js";
import { duration, ratio } from "./format.js";
import { nothingRecorded } from "./notes.js";
import { job, largest, metricType, profile, sum } from "./profile.js";
import { Table, tableView } from "./table.js";
import { lockName, waitListColumn } from "./waits_view.js";

/** @param {Thread} thread */
function threadTime({ runningNs, kernelNs, lockNs, idleNs }) {
  return runningNs + kernelNs + lockNs + idleNs;
}

/** @returns {View} */
export function threadsView() {
  const { threads, processes, waitTotals } = profile;
  if (!threads.length) return { element: nothingRecorded("threads") };
  const longest = largest(threads, threadTime);
  /** @type {(title: string, value: (thread: Thread) => number, hint: string) => Column<Thread>} */
  const timeColumn = (title, value, hint) => ({
    ...numberColumn(title, value, duration),
    share: (thread) => ratio(value(thread), longest),
    hint,
  });
  const instructions = (/** @type {Thread} */ thread) => thread.instructions;
  const labels = new Map(job.processes.map(({ pid, label }) => [pid, label]));
  const locks = Map.groupBy(
    waitTotals.lockAndThread.filter(({ kind }) => kind === "lock"),
    ({ thread }) => thread,
  );
  /** @type {(Column<Thread> | false)[]} */
  const columns = [
    processes.length > 1 && {
      title: "Process",
      value: ({ pid }) => `${pid} ${labels.get(pid) ?? ""}`,
      className: "name",
    },
    { title: "Id", value: ({ tid }) => String(tid) },
    { title: "Name", value: ({ name }) => name },
    numberColumn("Instructions", instructions),
    shareColumn("Pct.", instructions, sum(threads, instructions)),
    numberColumn("Library calls", ({ libraryCalls }) => libraryCalls),
    timeColumn("Running", ({ runningNs }) => runningNs, "Slowed by Valgrind"),
    timeColumn("In kernel", ({ kernelNs }) => kernelNs, "At work in system calls"),
    timeColumn("On locks", ({ lockNs }) => lockNs, "Kept out of a mutex or the like"),
    timeColumn("Idle", ({ idleNs }) => idleNs, "In a join, a sleep, a condition or another wait"),
    locks.size > 0 && waitListColumn("Kept out of", ({ id }) => locks.get(id), lockName),
  ];
  return tableView(
    new Table(threads, columns, {
      sortBy: metricType.includesWaits ? "Running" : "Instructions",
      className: "cards",
    }),
    hint("The four times do not overlap. Running time is slowed by Valgrind."),
  );
}
