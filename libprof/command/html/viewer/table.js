// SPDX-License-Identifier: GPL-2.0-or-later
// A table that sorts and searches. It holds a page of rows at a time, however many there are.
import { button, element, note, viewElement } from "./dom.js";
import { grouped, percent } from "./format.js";
import { remembered } from "./memory.js";
import { amend, route } from "./route.js";

const collator = new Intl.Collator("en", { numeric: true });

/** @template Row */
export class Table {
  /**
   * @param {Row[]} rows
   * @param {(Column<Row> | false)[]} columns false is left out
   * @param {object} options
   * @param {string} options.sortBy a column's title, unless the route names another
   * @param {keyof Route} [options.member] holds the order: a title, after a minus if descending
   * @param {string} [options.className]
   * @param {string} [options.memoryKey] under which to remember how many rows were loaded
   * @param {boolean} [options.ascending]
   * @param {number} [options.pageSize]
   * @param {Row} [options.target] a row to mark, and to start near
   * @param {(row: Row) => string} [options.rowClass]
   */
  constructor(rows, columns, options) {
    const {
      sortBy,
      ascending = false,
      member = "sort",
      pageSize = 200,
      target,
      rowClass,
    } = options;
    this.rows = rows;
    this.columns = columns.filter((column) => column !== false);
    this.member = member;
    const routed = this.columns.find(({ title }) => title === route[member].replace(/^-/, ""));
    this.sortColumn =
      routed ?? this.columns.find(({ title }) => title === sortBy) ?? this.columns[0];
    this.ascending = routed ? !route[member].startsWith("-") : ascending;
    this.pageSize = pageSize;
    this.memoryKey = options.memoryKey;
    this.target = target;
    this.rowClass = rowClass;
    this.searchText = "";
    /** @type {Row[]} */
    this.found = [];
    this.start = this.end = 0;

    this.headings = this.columns.map((column) => {
      const sorter = button(column.title, () => this.sortBy(column));
      return element(
        "th",
        { scope: "col", className: this.classOf(column), title: column.hint ?? "" },
        sorter,
      );
    });
    this.body = element("tbody", { onkeydown: (event) => this.moveFocus(event) });
    this.body.addEventListener("focusin", ({ target }) =>
      this.setTabStop(/** @type {Element} */ (target).closest("tr")),
    );
    this.earlier = button("", () => this.showEarlier()?.focus());
    this.later = button("", () => this.showLater()?.focus());
    this.earlier.className = this.later.className = "more";
    this.nothing = note("Nothing matches.");
    const head = element("thead", {}, element("tr", {}, this.headings));
    this.element = element(
      "div",
      { className: `table ${options.className ?? ""}` },
      this.earlier,
      element("table", {}, head, this.body),
      this.later,
      this.nothing,
    );
    this.arrange();
  }

  /** @param {Column<Row>} column */
  isNumeric(column) {
    return this.rows.length > 0 && typeof column.value(this.rows[0]) === "number";
  }

  /** @param {Column<Row>} column */
  classOf(column) {
    return column.className ?? (this.isNumeric(column) ? "number" : "");
  }

  /** @param {Column<Row>} column */
  sortBy(column) {
    const ascendsAtFirst = column.ascends ?? !this.isNumeric(column);
    this.ascending = column === this.sortColumn ? !this.ascending : ascendsAtFirst;
    this.sortColumn = column;
    amend({ [this.member]: `${this.ascending ? "" : "-"}${column.title}` });
    this.startAfresh();
  }

  /** @param {string} text in lower case */
  search(text) {
    if (text === this.searchText) return;
    this.searchText = text;
    this.startAfresh();
  }

  /** After a change of the order or the search, the table is shown from its top. */
  startAfresh() {
    this.target = undefined;
    this.arrange();
    this.element.closest(".scroll")?.scrollTo({ top: 0 });
  }

  arrange() {
    const { sortColumn, searchText } = this;
    const searched = this.columns.filter((column) => !this.isNumeric(column));
    const matches = (/** @type {Row} */ row) =>
      searched.some((column) => String(column.value(row)).toLowerCase().includes(searchText));
    const sign = this.ascending ? 1 : -1;
    this.found = (searchText ? this.rows.filter(matches) : [...this.rows]).sort((one, other) => {
      const [left, right] = [sortColumn.value(one), sortColumn.value(other)];
      return (
        sign *
        (typeof left === "number" ? left - Number(right) : collator.compare(left, String(right)))
      );
    });
    this.columns.forEach((column, index) => {
      this.headings[index].ariaSort =
        column !== sortColumn ? null : this.ascending ? "ascending" : "descending";
    });

    const targetIndex = this.target === undefined ? 0 : this.found.indexOf(this.target);
    const start = Math.max(0, targetIndex - this.pageSize / 2);
    const end = (this.memoryKey && remembered.get(this.memoryKey)) || start + this.pageSize;
    this.showRows([start, end]);
  }

  /** @returns {[number, number]} */
  shownRows() {
    return [this.start, this.end];
  }

  /** @param {[number, number]} range */
  showRows(range) {
    // A range that was remembered through a reload may come from another run's page, so it is
    // clamped.
    [this.start, this.end] = range.map((index) => Math.min(index, this.found.length));
    this.body.replaceChildren(...this.found.slice(...range).map((row) => this.makeRow(row)));
    this.labelButtons();
    this.setTabStop(this.body.querySelector("tr.target") ?? this.body.querySelector("tr"));
  }

  /** @param {Row} row */
  makeRow(row) {
    const cells = this.columns.map((column) => {
      const content = column.show ? column.show(row) : String(column.value(row));
      // CSS cannot limit the width of a table cell, so a long name goes in a <div>.
      const bounded = column.className === "name" ? element("div", {}, content) : content;
      const cell = element("td", { className: this.classOf(column) }, bounded);
      cell.dataset.title = column.title;
      if (column.share) {
        cell.classList.add("bar");
        cell.style.setProperty("--share", percent(column.share(row), 1));
      }
      return cell;
    });
    const made = element("tr", { tabIndex: -1, className: this.rowClass?.(row) ?? "" }, cells);
    made.classList.toggle("target", row === this.target);
    for (const control of made.querySelectorAll("a, button"))
      control.setAttribute("tabindex", "-1");
    return made;
  }

  /** @returns {HTMLElement | undefined} the last of the added rows */
  showEarlier() {
    const end = this.start;
    this.start = Math.max(0, end - this.pageSize);
    const added = this.found.slice(this.start, end).map((row) => this.makeRow(row));
    this.body.prepend(...added);
    this.labelButtons();
    return added.at(-1);
  }

  /** @returns {HTMLElement | undefined} the first of the added rows */
  showLater() {
    const start = this.end;
    // Each click at least doubles the rows shown, so that a long table takes few clicks.
    this.end = Math.min(this.found.length, start + Math.max(this.pageSize, start - this.start));
    if (this.memoryKey) remembered.set(this.memoryKey, this.end);
    const added = this.found.slice(start, this.end).map((row) => this.makeRow(row));
    this.body.append(...added);
    this.labelButtons();
    return added.at(0);
  }

  labelButtons() {
    const left = this.found.length - this.end;
    Object.assign(this.earlier, {
      hidden: !this.start,
      textContent: `Show earlier (${grouped(this.start)} above)`,
    });
    Object.assign(this.later, { hidden: !left, textContent: `Show more (${grouped(left)} left)` });
    this.nothing.hidden = this.found.length > 0;
  }

  /**
   * The Tab key stops at only one row, so that it can get past a long table.
   * @param {HTMLTableRowElement | null} row
   */
  setTabStop(row) {
    for (const stop of this.body.querySelectorAll('[tabindex="0"]'))
      stop.setAttribute("tabindex", "-1");
    for (const stop of row ? [row, ...row.querySelectorAll("a, button")] : [])
      stop.setAttribute("tabindex", "0");
  }

  /** @param {KeyboardEvent} event */
  moveFocus(event) {
    const row = /** @type {Element} */ (event.target).closest("tr");
    if (!row || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter" && event.target === row) {
      row.querySelector("a")?.click();
    } else if (event.key === "ArrowDown") {
      if (!row.nextSibling) this.showLater();
      this.body.rows[row.sectionRowIndex + 1]?.focus();
    } else if (event.key === "ArrowUp") {
      if (!row.previousSibling) this.showEarlier();
      this.body.rows[row.sectionRowIndex - 1]?.focus();
    } else {
      return;
    }
    event.preventDefault();
  }
}

/**
 * @template Row
 * @param {Table<Row>} table
 * @param {Content[]} controls
 * @returns {View}
 */
export function tableView(table, ...controls) {
  return {
    element: viewElement(controls, table.element),
    table,
    search: (text) => table.search(text),
  };
}
