// SPDX-License-Identifier: GPL-2.0-or-later
// System calls, as `libprof syscalls` groups them.
import { functionColumn, heatColumn, nameColumn, numberColumn, siteColumn } from "./columns.js";
import { hint } from "./dom.js";
import { blankIfZero, byteSize, counted, duration, grouped } from "./format.js";
import { routeSelect } from "./links.js";
import { nothingRecorded } from "./notes.js";
import { profile, sum } from "./profile.js";
import { route } from "./route.js";
import { Table, tableView } from "./table.js";

// Each grouping splits the rows of the one before it further.
const syscallGroupings = /** @type {const} */ ([
  { id: "name", label: "name" },
  { id: "function", label: "function" },
  { id: "line", label: "line" },
  { id: "subject", label: "path or descriptor" },
]);

/** @returns {View} */
export function syscallsView() {
  const by = syscallGroupings.find(({ id }) => id === route.by)?.id ?? "line";
  const rows = profile.syscallSums[by];
  if (!rows.length) return { element: nothingRecorded("system calls by name") };
  /** @type {(Column<SyscallSum> | false)[]} */
  const columns = [
    nameColumn("System call", ({ name }) => name),
    numberColumn("Calls", ({ count }) => count),
    {
      ...heatColumn(rows, "Est. time", ({ estimatedNs }) => estimatedNs, duration),
      hint: "Estimated native CPU time, without any waiting",
    },
    by !== "name" && functionColumn("Function", ({ fn }) => profile.functions[fn]),
    (by === "line" || by === "subject") && siteColumn("Called from"),
    nameColumn("On", ({ subject }) => subject),
    numberColumn("Bytes", ({ bytes }) => bytes, blankIfZero(byteSize)),
    numberColumn("Failed", ({ errors }) => errors, blankIfZero(grouped)),
    {
      title: "With",
      value: ({ error, errors, errorCount }) => error + (errorCount < errors ? "…" : ""),
    },
  ];
  const inVdso = sum(rows, ({ count, isVdso }) => count * isVdso);
  const others = inVdso ? `, and ${grouped(inVdso)} that natively stay in the vDSO` : "";
  return tableView(
    new Table(rows, columns, { sortBy: "Est. time", className: "crowded cards" }),
    routeSelect("by", "A row for each", [...syscallGroupings], by),
    hint(`${counted(systemCallCount(), "system call")}${others}.`),
  );
}

export function systemCallCount() {
  return sum(profile.syscallSums.name, ({ count, isVdso }) => (isVdso ? 0 : count));
}
