// SPDX-License-Identifier: GPL-2.0-or-later
// The hottest lines of all files, and one file with the figures of each line.
import { heatColumn, numberColumn, shareColumn } from "./columns.js";
import { code, element, hint, note, unfolder } from "./dom.js";
import { blankIfZero, costText, grouped, percent, placeText } from "./format.js";
import { functionLink, placeLink, routeSelect } from "./links.js";
import { basename } from "./name_index.js";
import { bothNames, largest, costOf, metricType, profile, sum } from "./profile.js";
import { route } from "./route.js";
import { Table, tableView } from "./table.js";

const CALLS_AT_FIRST = 2;

/** @param {SourceLine} row */
function lineCost({ own, called }) {
  return own + called;
}

/** @param {Place} place */
function textAt({ file, line }) {
  return profile.sourceByPath.get(file)?.content?.lines[line - 1] ?? "";
}

/** @param {SourceLine} row */
function callLabels(row) {
  const { functions } = profile;
  // Lazy binding would put the loader beside every first call.
  const shown = row.calls.filter((call) => functions[call.callee].kind !== "loader");
  const label = (/** @type {LineCall} */ call) =>
    element(
      "span",
      { className: "call" },
      functionLink(functions[call.callee]),
      functions[call.callee].inlined ? " " : ` ×${grouped(call.calls)} · `,
      costText(costOf(call)),
    );
  const rest = shown.length > CALLS_AT_FIRST + 1 ? shown.splice(CALLS_AT_FIRST) : [];
  return [...shown.map(label), rest.length > 0 && unfolder(rest.length, () => rest.map(label))];
}

/** @param {SourceLine} row */
function textWithCalls(row) {
  return element(
    "div",
    {},
    element("span", { className: "code" }, textAt(row)),
    element("span", { className: "calls" }, callLabels(row)),
  );
}

/** @param {SourceLine} row */
function searchedText(row) {
  const callees = row.calls.map((call) => bothNames(profile.functions[call.callee]));
  return [textAt(row), ...callees].join("\n");
}

/**
 * The name comes before the folder, since a narrow list cuts the end.
 * @param {string} path
 * @param {string} share
 */
function fileLabel(path, share) {
  const name = basename(path);
  return `${share} ${name}${name === path ? "" : ` in ${path.slice(0, -name.length)}`}`;
}

/** @param {SourceFile} [chosen] */
function fileSelect(chosen) {
  const { sources, sourceNames, totals } = profile;
  const files = sources
    .map((source) => ({ source, cost: sum(source.lines, lineCost) }))
    .sort((one, other) => one.source.isSystem - other.source.isSystem || other.cost - one.cost)
    .map(({ source, cost }) => ({
      id: sourceNames.keyOf(source),
      label: fileLabel(source.path, percent(cost, totals.total)),
    }));
  const choices = [{ id: "", label: "Hottest lines of all files" }, ...files];
  return routeSelect("file", "File", choices, chosen ? sourceNames.keyOf(chosen) : "", {
    view: "source",
  });
}

const lineKinds = [
  { id: "own", label: "Your own code" },
  { id: "all", label: "System code too" },
];

function hottestLines() {
  const { sources, totals } = profile;
  const own = sources.filter(({ isSystem }) => !isSystem);
  const kind = route.kind === "all" || !own.length ? "all" : "own";
  const rows = (kind === "all" ? sources : own).flatMap(({ lines }) =>
    lines.filter((row) => row.line && lineCost(row)),
  );
  /** @type {Column<SourceLine>[]} */
  const columns = [
    { title: "Line", value: placeText, show: placeLink, className: "where" },
    shareColumn("Pct.", lineCost, totals.total),
    {
      ...numberColumn("Own", ({ own }) => own, costText),
      hint: metricType.isTime
        ? "Its function's time, shared out by instructions"
        : "The line's own instructions",
    },
    {
      ...numberColumn("Called", ({ called }) => called, blankIfZero(costText)),
      hint: "In the libraries and system code that it calls, without their callbacks",
    },
    numberColumn("Executions", ({ executions }) => executions, blankIfZero(grouped)),
    {
      title: "Source",
      value: searchedText,
      show: (row) => element("span", { className: "code" }, textAt(row).trim()),
      className: "source",
    },
  ];
  return tableView(
    new Table(rows, columns, { sortBy: "Pct.", className: "listing ranked" }),
    fileSelect(),
    own.length > 0 && own.length < sources.length && routeSelect("kind", "Show", lineKinds, kind),
    hint("A line's cost includes the libraries that it calls, but not your other functions."),
  );
}

/**
 * Every line of the text; or, without the text, those that ran.
 * @param {SourceFile} source
 */
function everyLine({ path, lines, content }) {
  const ran = new Set(lines.map(({ line }) => line));
  const idle = { file: path, executions: 0, instructions: 0, libraryCalls: 0, libraryCost: 0 };
  /** @type {SourceLine[]} */
  const all = (content?.lines ?? []).map((_, index) => ({
    ...idle,
    line: index + 1,
    own: 0,
    called: 0,
    callCount: 0,
    calls: [],
  }));
  return [...lines, ...all.filter(({ line }) => !ran.has(line))];
}

/** @param {SourceFile} source */
function listing(source) {
  const rows = everyLine(source);
  const most = largest(rows, lineCost);
  const count = blankIfZero(grouped);
  /** @type {Column<SourceLine>[]} */
  const columns = [
    numberColumn("Executions", ({ executions }) => executions, count),
    {
      ...heatColumn(rows, "Instructions", ({ instructions }) => instructions, count),
      hint: "The line's own",
    },
    numberColumn("Lib.Calls", ({ libraryCalls }) => libraryCalls, count),
    {
      ...heatColumn(rows, "Lib.Cost", ({ libraryCost }) => libraryCost, blankIfZero(costText)),
      hint: "Of the line's library calls, with their callbacks",
    },
    {
      ...numberColumn(
        "Line",
        ({ line }) => line,
        (line) => String(line || "?"),
      ),
      className: "number faint line",
      ascends: true,
    },
    {
      title: "Source, and the calls made",
      value: searchedText,
      show: textWithCalls,
      className: "source",
    },
  ];
  const table = new Table(rows, columns, {
    sortBy: "Line",
    ascending: true,
    pageSize: 600,
    target:
      rows.find(({ line }) => String(line) === route.line) ??
      rows.find((row) => lineCost(row) === most),
    rowClass: ({ executions }) => (executions ? "" : "faint"),
    className: "listing",
  });
  const { content } = source;
  return tableView(
    table,
    fileSelect(source),
    hint("Sort by a column to rank the lines."),
    content?.problem && element("p", { className: "warning" }, `${content.problem}.`),
    !content && note("The text was left out with ", code("--no-source"), "."),
  );
}

function whyNoSource() {
  if (!profile.lineDetail)
    return note("For annotated source, profile with ", code("libprof run --detail=line"), ".");
  if (!profile.totals.program) return note("No program code was counted in this profile.");
  return note(
    "None of the program code that ran has line numbers. Compile it with ",
    code("-g"),
    ".",
  );
}

/** @returns {View} */
export function sourceView() {
  if (!profile.sources.length) return { element: whyNoSource() };
  const source = profile.sourceNames.find(route.file);
  return source ? listing(source) : hottestLines();
}
