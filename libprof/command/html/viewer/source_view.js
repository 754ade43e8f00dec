// SPDX-License-Identifier: GPL-2.0-or-later
// The hottest lines of all files, and one file with the figures of each line.
import { numberColumn, shareColumn } from "./columns.js";
import { code, element, hint, note, unfolder } from "./dom.js";
import { blankIfZero, costText, counted, grouped, percent, placeText, ratio } from "./format.js";
import { functionLink, placeLink, routeSelect } from "./links.js";
import { basename } from "./name_index.js";
import { bothNames, largest, costOf, metricType, profile, sum } from "./profile.js";
import { route } from "./route.js";
import { Table, tableView } from "./table.js";

const CALLS_AT_FIRST = 2;
const PROBLEMS_NAMED = 2;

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
  // The loader is left out, since lazy binding would put it beside the first call of every
  // function.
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
  const key = `calls ${row.file} ${row.line}`;
  return [
    ...shown.map(label),
    ...(rest.length ? unfolder(key, rest.length, () => rest.map(label)) : []),
  ];
}

/**
 * @param {string} text
 * @param {Content[]} calls
 */
function textWithCalls(text, calls) {
  return element(
    "div",
    {},
    element("span", { className: "code" }, text),
    element("span", { className: "calls" }, calls),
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

/** @type {Column<SourceLine>} */
const ownColumn = {
  ...numberColumn("Own", ({ own }) => own, blankIfZero(costText)),
  hint: metricType.isTime
    ? "Its function's time, shared out by instructions"
    : "The line's own instructions",
};

/** @type {Column<SourceLine>} */
const calledColumn = {
  ...numberColumn("Called", ({ called }) => called, blankIfZero(costText)),
  hint: "In the libraries and system code that it calls, without their callbacks",
};

/** @type {Column<SourceLine>} */
const executionsColumn = numberColumn(
  "Executions",
  ({ executions }) => executions,
  blankIfZero(grouped),
);

/** @type {Column<SourceLine>} */
const libraryCallsColumn = numberColumn(
  "Lib.Calls",
  ({ libraryCalls }) => libraryCalls,
  blankIfZero(grouped),
);

/**
 * Explains why the text of any file is missing or in doubt.
 * @param {SourceFile[]} sources
 */
function sourceWarnings(sources) {
  const problems = sources.flatMap(({ content }) => content?.problem || []);
  const rest = problems.splice(PROBLEMS_NAMED);
  if (rest.length)
    problems.push(`${counted(rest.length, "other file")} may differ or be missing too`);
  return problems.length > 0 && element("p", { className: "warning" }, `${problems.join(". ")}.`);
}

function howLinesAreCosted() {
  return profile.lineDetail
    ? hint("A line's cost includes the libraries that it calls, but not your other functions.")
    : note(
        "Lines are ranked by the libraries that they call. For their own cost too, profile with ",
        code("--detail=line"),
        ".",
      );
}

/** @param {SourceFile} [chosen] the only file to rank; else all are */
function hottestLines(chosen) {
  const { sources, totals, lineDetail } = profile;
  const own = sources.filter(({ isSystem }) => !isSystem);
  const kind = route.kind === "all" || !own.length ? "all" : "own";
  const ranked = chosen ? [chosen] : kind === "all" ? sources : own;
  const rows = ranked.flatMap(({ lines }) => lines.filter((row) => row.line && lineCost(row)));
  /** @type {(Column<SourceLine> | false)[]} */
  const columns = [
    { title: "Line", value: placeText, show: placeLink, className: "where" },
    shareColumn("Pct.", lineCost, totals.total),
    lineDetail && ownColumn,
    calledColumn,
    lineDetail ? executionsColumn : libraryCallsColumn,
    {
      title: "Source",
      value: searchedText,
      show: (row) => textWithCalls(textAt(row).trim(), lineDetail ? [] : callLabels(row)),
      className: "source",
    },
  ];
  const target = chosen && rows.find(({ line }) => String(line) === route.line);
  const offersKinds = !chosen && own.length > 0 && own.length < sources.length;
  return tableView(
    new Table(rows, columns, { sortBy: "Pct.", className: "listing ranked", target }),
    fileSelect(chosen),
    offersKinds && routeSelect("kind", "Show", lineKinds, kind),
    howLinesAreCosted(),
    sourceWarnings(ranked),
  );
}

/**
 * Returns a row for every line of the file. If the page lacks the file's text, it returns only the
 * lines that ran.
 * @param {SourceFile} source
 */
function everyLine({ path, lines, content }) {
  const ran = new Set(lines.map(({ line }) => line));
  const idle = { file: path, executions: 0, libraryCalls: 0 };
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
  const ran = new Set(source.lines);
  const { total } = profile.totals;
  /** @type {Column<SourceLine>[]} */
  const columns = [
    {
      ...numberColumn(
        "Pct.",
        lineCost,
        blankIfZero((cost) => percent(cost, total)),
      ),
      share: (row) => ratio(lineCost(row), most),
      hint: "Its own and its called cost, as a share of the entire program",
    },
    ownColumn,
    calledColumn,
    {
      ...executionsColumn,
      show: (row) => ran.has(row) && (row.executions ? grouped(row.executions) : "ran"),
      hint: "A line that only calls an inlined function has no instruction of its own to count",
    },
    { ...libraryCallsColumn, className: "number optional" },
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
      show: (row) => textWithCalls(textAt(row), callLabels(row)),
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
    rowClass: (row) => (ran.has(row) ? "" : "faint"),
    className: "listing",
  });
  return tableView(
    table,
    fileSelect(source),
    hint("Sort by a column to rank the lines."),
    sourceWarnings([source]),
    !source.content && note("The text was left out with ", code("--no-source"), "."),
  );
}

function whyNoSource() {
  if (!profile.lineDetail)
    return note(
      "No library call here has a source line. Compile with ",
      code("-g"),
      ", and for the cost of every line, profile with ",
      code("libprof run --detail=line"),
      ".",
    );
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
  return source && profile.lineDetail ? listing(source) : hottestLines(source);
}
