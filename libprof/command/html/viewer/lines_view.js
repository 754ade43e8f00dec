// SPDX-License-Identifier: GPL-2.0-or-later
// The user's costliest lines, as `libprof lines` lists them.
import { nameColumn, numberColumn, shareColumn } from "./columns.js";
import { breakable, hint } from "./dom.js";
import { duration, grouped, placeText } from "./format.js";
import { placeLink } from "./links.js";
import { noPathsNote } from "./notes.js";
import { profile } from "./profile.js";
import { Table, tableView } from "./table.js";

/**
 * A function's name, and a link to a line in it if the line is known.
 * @param {string} title
 * @param {(row: CostlyLine) => Place & {name: string}} lineOf
 * @returns {Column<CostlyLine>}
 */
function namedLineColumn(title, lineOf) {
  return {
    ...nameColumn(title, (row) => `${lineOf(row).name}\n${placeText(lineOf(row))}`),
    show: (row) => [...breakable(lineOf(row).name), " ", placeLink(lineOf(row))],
  };
}

/** @returns {View} */
export function linesView() {
  const { costlyLines: rows, costlyLinesTotal, estimatedNs } = profile;
  if (!rows.length) return { element: noPathsNote() };
  const costTitle = estimatedNs ? "Est. time" : "Instructions";
  /** @type {Column<CostlyLine>[]} */
  const columns = [
    namedLineColumn("Line", (row) => row),
    numberColumn(costTitle, ({ cost }) => cost, estimatedNs ? duration : grouped),
    shareColumn("Share", ({ cost }) => cost, costlyLinesTotal),
    nameColumn("Spent on", ({ uses }) => uses),
    namedLineColumn("Called from", (row) => ({
      name: row.callerName,
      file: row.callerFile,
      line: row.callerLine,
    })),
  ];
  return tableView(
    new Table(rows, columns, { sortBy: costTitle, className: "costly-lines cards" }),
    hint("Your costliest lines, each with all that it calls in libraries."),
  );
}
