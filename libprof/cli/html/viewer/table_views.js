// SPDX-License-Identifier: GPL-2.0-or-later
// The views that are one table: functions, threads, waits and processes.
import { chainLinks, code, element, functionLink, note, placeLink, routeSelect } from "./dom.js";
import {
  basename,
  byteSize,
  costText,
  costTitle,
  counted,
  duration,
  grouped,
  placeText,
  ratio,
} from "./format.js";
import {
  bothNames,
  callStats,
  foreign,
  functions,
  metric,
  metricType,
  processes,
  sum,
  threads,
  totals,
  waits,
} from "./profile.js";
import { Table, numberColumn, shareColumn } from "./table.js";

/**
 * @template Row
 * @param {Table<Row>} table
 * @param {Content[]} controls
 * @returns {View}
 */
export function tableView(table, ...controls) {
  return {
    element: element(
      "div",
      { className: "view" },
      element("div", { className: "controls" }, controls),
      element("div", { className: "scroll" }, table.element),
    ),
    search: (text) => table.search(text),
  };
}

/** @param {string} text */
export function hint(text) {
  return element("span", { className: "hint" }, text);
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => Fn} functionOf
 * @returns {Column<Row>}
 */
export function functionColumn(title, functionOf) {
  return {
    title,
    value: (row) => bothNames(functionOf(row)),
    show: (row) => functionLink(functionOf(row)),
    className: "name",
  };
}

/**
 * @param {string} what
 * @returns {View}
 */
function nothingRecorded(what) {
  const why = foreign
    ? note(
        `Callgrind's files do not record ${what}. For those, profile with `,
        code("valgrind --tool=libprof"),
        ".",
      )
    : note(`This profile holds no ${what}.`);
  return { element: why };
}

const functionKinds = [
  { id: "library", label: "Library functions" },
  { id: "program", label: "Program functions" },
  { id: "all", label: "All functions" },
];

/** @param {Route} route */
export function functionsView(route) {
  const usual = functions.some((fn) => fn.kind === "library") ? "library" : "all";
  const kind = functionKinds.find(({ id }) => id === route.kind)?.id ?? usual;
  const library = kind === "library";
  const rows = functions.filter(
    (fn) => (kind === "all" || fn.kind === kind) && (fn.calls || fn.inclusive),
  );
  const selfTitle = library ? costTitle : "Self";
  const stats = library && callStats;
  /** @type {(Column<Fn> | false)[]} */
  const columns = [
    functionColumn("Name", (fn) => fn),
    {
      ...numberColumn(selfTitle, metric, costText),
      hint: "In the function itself, without the program code that it calls",
    },
    { ...shareColumn("Pct.", metric, totals.total), hint: "Share of the entire program" },
    library && {
      ...shareColumn("Lib.Pct.", metric, totals.library),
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
      value: (fn) => ratio(metric(fn), fn.calls),
      show: (fn) => (fn.calls ? costText(metric(fn) / fn.calls) : "-"),
    },
    library && metricType.includesWaits && numberColumn("In kernel", (fn) => fn.kernelNs, duration),
    stats && numberColumn("Longest", (fn) => fn.longest, costText),
    stats && {
      ...numberColumn(
        "Bytes",
        (fn) => fn.bytes,
        (bytes) => (bytes ? byteSize(bytes) : ""),
      ),
      hint: "Allocated or moved",
    },
    { title: "Object", value: (fn) => basename(fn.object), className: "text faint" },
  ];
  const calls = sum(rows, (fn) => fn.calls);
  return tableView(
    new Table(rows, columns, { sortBy: selfTitle }),
    routeSelect("kind", "Show", functionKinds, kind),
    hint(
      `${counted(rows.length, "function")}, ${counted(calls, "call")}. Click a name for its callers and paths.`,
    ),
  );
}

/** @param {Thread} thread */
function threadTime(thread) {
  return thread.runningNs + thread.kernelNs + thread.lockWaitNs;
}

export function threadsView() {
  if (!threads.length) return nothingRecorded("threads");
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
  if (!waits.length) return nothingRecorded("waits");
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
    { title: "On", value: ({ subject }) => subject, className: "name" },
    numberColumn("Count", ({ count }) => count),
    numberColumn("Longest", ({ longestNs }) => longestNs, duration),
    {
      ...functionColumn("Called from", (wait) => functions[wait.caller]),
      show: (wait) => [functionLink(functions[wait.caller]), ...chainLinks(wait)],
    },
    { title: "Line", value: placeText, show: placeLink },
  ];
  return tableView(
    new Table(waits, columns, { sortBy: "Total" }),
    hint("Waits are real time. Those of different threads can overlap."),
  );
}

export function processesView() {
  if (!processes.length || foreign) return nothingRecorded("figures of processes");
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
