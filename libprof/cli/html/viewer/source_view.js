// SPDX-License-Identifier: GPL-2.0-or-later
// One source file, with the figures of each line.
import { code, element, functionLink, note, routeSelect } from "./dom.js";
import { costText, grouped, percent, ratio } from "./format.js";
import { bothNames, functions, lineDetail, metric, records, sources, sum } from "./profile.js";
import { routed } from "./route.js";
import { Table, numberColumn } from "./table.js";
import { hint, tableView } from "./table_views.js";

/**
 * Every line of the text; or, without the text, those that ran.
 * @param {SourceFile} source
 */
function annotate(source) {
  /** @type {Map<number, SourceLine>} */
  const lines = new Map();
  const lineAt = (/** @type {number} */ line) => {
    const text = source.text?.[line - 1] ?? "";
    const row = lines.get(line) ?? {
      line,
      text,
      executions: 0,
      instructions: 0,
      libraryCalls: 0,
      calls: [],
    };
    lines.set(line, row);
    return row;
  };
  source.text?.forEach((_, index) => lineAt(index + 1));
  for (const figures of /** @type {LineFigures[]} */ (records(source.lines)))
    Object.assign(lineAt(figures.line), figures);
  for (const call of /** @type {LineCall[]} */ (records(source.calls)))
    lineAt(call.line).calls.push(call);
  return [...lines.values()];
}

/** @param {SourceLine} row */
function libraryCost(row) {
  return sum(row.calls, (call) => (functions[call.callee].kind === "library" ? metric(call) : 0));
}

/** @param {SourceLine} row */
function textAndCalls(row) {
  // Lazy binding would put the loader beside every first call.
  const shown = row.calls.filter((call) => functions[call.callee].kind !== "loader");
  const calls = shown.map((call) =>
    element(
      "span",
      { className: "call" },
      functionLink(functions[call.callee]),
      functions[call.callee].inlined ? " " : ` ×${grouped(call.calls)}, `,
      costText(metric(call)),
    ),
  );
  return [element("span", { className: "code" }, row.text), ...calls];
}

/**
 * Blank for 0, with a bar that is full at the file's largest value.
 * @param {SourceLine[]} rows
 * @param {string} title
 * @param {(row: SourceLine) => number} value
 * @param {(value: number) => string} format
 * @returns {Column<SourceLine>}
 */
function heatColumn(rows, title, value, format) {
  const most = rows.reduce((largest, row) => Math.max(largest, value(row)), 0);
  const column = numberColumn(title, value, (figure) => (figure ? format(figure) : ""));
  return { ...column, share: (row) => ratio(value(row), most) };
}

/**
 * @param {Route} route
 * @returns {View}
 */
export function sourceView(route) {
  if (!lineDetail) {
    return {
      element: note(
        "For annotated source, profile with ",
        code("valgrind --tool=libprof --detail=line"),
        ".",
      ),
    };
  }
  if (!sources.length) {
    return {
      element: note(
        "None of the program code that ran has line numbers. Compile it with ",
        code("-g"),
        ".",
      ),
    };
  }
  const source = routed(sources, route.file) ?? sources[0];
  const rows = annotate(source);
  const busiest = rows.reduce((best, row) => (row.instructions > best.instructions ? row : best));
  const blankIfZero = (/** @type {number} */ count) => (count ? grouped(count) : "");
  /** @type {Column<SourceLine>[]} */
  const columns = [
    numberColumn("Executions", ({ executions }) => executions, blankIfZero),
    {
      ...heatColumn(rows, "Instructions", ({ instructions }) => instructions, grouped),
      hint: "The line's own",
    },
    numberColumn("Lib.Calls", ({ libraryCalls }) => libraryCalls, blankIfZero),
    {
      ...heatColumn(rows, "Lib.Cost", libraryCost, costText),
      hint: "Of the line's library calls, with their callbacks",
    },
    {
      ...numberColumn(
        "Line",
        ({ line }) => line,
        (line) => String(line || "?"),
      ),
      className: "number faint",
    },
    {
      title: "Source, and the calls made",
      value: (row) =>
        [row.text, ...row.calls.map((call) => bothNames(functions[call.callee]))].join("\n"),
      show: textAndCalls,
      className: "source",
    },
  ];
  const table = new Table(rows, columns, {
    sortBy: "Line",
    ascending: true,
    pageSize: 600,
    target: rows.find(({ line }) => String(line) === route.line) ?? busiest,
    rowClass: ({ executions }) => (executions ? "" : "faint"),
  });

  const whole = sum(sources, ({ instructions }) => instructions);
  const files = sources.map(({ path, instructions }, index) => ({
    id: String(index),
    label: `${percent(instructions, whole)} ${path}`,
  }));
  return tableView(
    table,
    routeSelect("file", "File", files, String(sources.indexOf(source)), { line: "" }),
    hint("Sort by a column to rank the lines."),
    source.problem && element("p", { className: "warning" }, `${source.problem}.`),
    !source.text && note("The text was left out with ", code("--no-source"), "."),
  );
}
