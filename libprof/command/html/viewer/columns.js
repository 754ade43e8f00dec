// SPDX-License-Identifier: GPL-2.0-or-later
// The kinds of column that several tables have.
import { breakable } from "./dom.js";
import { blankIfZero, duration, grouped, percent, placeText, ratio } from "./format.js";
import { functionLink, siteLinks } from "./links.js";
import { NONE, bothNames, largest, profile, waitingOf } from "./profile.js";

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} value
 * @param {(value: number) => string} format
 * @returns {Column<Row>}
 */
export function numberColumn(title, value, format = grouped) {
  return { title, value, show: (row) => format(value(row)) };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => number} value
 * @param {number} whole
 * @returns {Column<Row>}
 */
export function shareColumn(title, value, whole) {
  const column = numberColumn(title, value, (part) => percent(part, whole));
  return { ...column, share: (row) => ratio(value(row), whole) };
}

/**
 * A column of numbers with a bar behind each. The largest value gets a full bar.
 * @template Row
 * @param {Row[]} rows
 * @param {string} title
 * @param {(row: Row) => number} value
 * @param {(value: number) => string} format
 * @returns {Column<Row>}
 */
export function heatColumn(rows, title, value, format) {
  const most = largest(rows, value);
  return { ...numberColumn(title, value, format), share: (row) => ratio(value(row), most) };
}

/**
 * A column for text that may be long. The text wraps, and is never cut.
 * @template Row
 * @param {string} title
 * @param {(row: Row) => string} value
 * @returns {Column<Row>}
 */
export function nameColumn(title, value) {
  return { title, value, show: (row) => breakable(value(row)), className: "name" };
}

/**
 * @template Row
 * @param {string} title
 * @param {(row: Row) => Fn} functionOf
 * @returns {Column<Row>}
 */
export function functionColumn(title, functionOf) {
  return {
    ...nameColumn(title, (row) => bothNames(functionOf(row))),
    show: (row) => functionLink(functionOf(row)),
  };
}

/**
 * A column for the function and line of the user's code that caused a row, if those are known.
 * @template {OwnLine} Row
 * @param {string} title
 * @returns {Column<Row>}
 */
export function siteColumn(title) {
  return {
    ...nameColumn(title, (row) =>
      row.caller === NONE ? "" : `${bothNames(profile.functions[row.caller])}\n${placeText(row)}`,
    ),
    show: (row) => row.caller !== NONE && siteLinks(row.caller, row),
  };
}

/**
 * A column for the time spent waiting. Returns false, for no column, if no row waited.
 * @template {Cost} Row
 * @param {Row[]} rows
 * @returns {Column<Row> | false}
 */
export function waitingColumn(rows) {
  return (
    rows.some(waitingOf) && {
      ...numberColumn("Waiting", waitingOf, blankIfZero(duration)),
      hint: "Blocked or asleep. It is no part of the work.",
    }
  );
}
