// SPDX-License-Identifier: GPL-2.0-or-later
// The table of functions, as `libprof flat` shows it.
import { functionColumn, numberColumn, shareColumn, waitingColumn } from "./columns.js";
import { element, hint } from "./dom.js";
import {
  blankIfZero,
  byteSize,
  costText,
  costTitle,
  counted,
  duration,
  grouped,
  ratio,
} from "./format.js";
import { routeLink, routeSelect } from "./links.js";
import { basename } from "./name_index.js";
import { bothNames, costOf, metricType, profile, sum } from "./profile.js";
import { route } from "./route.js";
import { Table, tableView } from "./table.js";

const functionKinds = [
  { id: "library", label: "Library functions" },
  { id: "program", label: "Program functions" },
  { id: "all", label: "All functions" },
];

/**
 * @param {Fn[]} rows
 * @param {boolean} library
 * @returns {(Column<Fn> | false)[]}
 */
function functionColumns(rows, library) {
  const { totals } = profile;
  const stats = library && profile.callStats;
  return [
    functionColumn("Name", (fn) => fn),
    {
      ...numberColumn(library ? costTitle : "Self", costOf, costText),
      hint: "In the function itself, without the program code that it calls",
    },
    { ...shareColumn("Pct.", costOf, totals.total), hint: "Share of the entire program" },
    library && {
      ...shareColumn("Lib.Pct.", costOf, totals.library),
      hint: "Share of the library's functions alone",
    },
    !library && {
      ...numberColumn("Inclusive", (fn) => fn.inclusive, costText),
      hint: "With all that it calls",
    },
    !library && shareColumn("Incl.Pct.", (fn) => fn.inclusive, totals.total),
    {
      ...numberColumn("Calls", (fn) => fn.calls),
      show: (fn) => (fn.inlined ? "-" : grouped(fn.calls)),
    },
    {
      title: library ? "Per call" : "Self/call",
      value: (fn) => ratio(costOf(fn), fn.calls),
      show: (fn) => (fn.calls ? costText(costOf(fn) / fn.calls) : "-"),
    },
    waitingColumn(rows),
    library && metricType.includesWaits && numberColumn("In kernel", (fn) => fn.kernelNs, duration),
    stats && {
      ...numberColumn("Longest", (fn) => fn.longest, costText),
      hint: metricType.includesWaits ? "One call, with its waiting" : "One call",
    },
    stats && {
      ...numberColumn("Bytes", (fn) => fn.bytes, blankIfZero(byteSize)),
      hint: "Allocated or moved",
    },
    { title: "Object", value: (fn) => basename(fn.object), className: "faint" },
    !library && { title: "File", value: (fn) => basename(fn.file), className: "faint" },
  ];
}

/** @returns {View} */
export function functionsView() {
  const ran = profile.functions.filter((fn) => !fn.inner && (fn.calls || fn.inclusive));
  const usual = ran.some((fn) => fn.kind === "library") ? "library" : "all";
  const kind = functionKinds.find(({ id }) => id === route.kind)?.id ?? usual;
  const isListed = (/** @type {Fn} */ fn) => kind === "all" || fn.kind === kind;
  const rows = ran.filter(isListed);
  const library = kind === "library";
  const table = new Table(rows, functionColumns(rows, library), {
    sortBy: library ? costTitle : "Self",
    className: library ? "" : "wide",
  });
  const elsewhere = element("output", { id: "elsewhere" });
  const calls = sum(rows, (fn) => fn.calls);
  return {
    ...tableView(
      table,
      routeSelect("kind", "Show", functionKinds, kind),
      elsewhere,
      hint(
        `${counted(rows.length, "function")}, ${counted(calls, "call")}. Click a name for its callers and paths.`,
      ),
    ),
    search(text) {
      table.search(text);
      const { length } = text
        ? ran.filter((fn) => !isListed(fn) && bothNames(fn).toLowerCase().includes(text))
        : [];
      const label = `${counted(length, "other function matches", "other functions match")}: show all`;
      elsewhere.replaceChildren(length ? routeLink({ kind: "all" }, label) : "");
    },
  };
}
