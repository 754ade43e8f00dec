// SPDX-License-Identifier: GPL-2.0-or-later
// The top of the page: what ran, where the cost went, and how the figures might mislead.
import { byId, code, element } from "./dom.js";
import { costText, counted, duration, percent } from "./format.js";
import { metricType, profile } from "./profile.js";

const MOST_PROGRAMS_NAMED = 3;

function showRun() {
  const { processes } = profile;
  const programs = [...new Set(processes.map(({ program }) => program).filter(Boolean))];
  const names =
    programs.slice(0, MOST_PROGRAMS_NAMED).join(", ") +
    (programs.length > MOST_PROGRAMS_NAMED ? ", …" : "");
  const pids = [...new Set(processes.map(({ pid }) => pid))];
  const commands = [...new Set(processes.map(({ command }) => command))];
  document.title = names ? `${names} – libprof` : "libprof";
  byId("run").append(element("h1", {}, names || "Profile"));
  if (pids.some(Boolean)) {
    byId("run").append(
      element(
        "span",
        {},
        pids.length === 1 ? `process ${pids[0]}` : counted(pids.length, "process", "processes"),
      ),
    );
  }
  if (commands.length === 1)
    byId("run").append(Object.assign(code(commands[0]), { title: commands[0] }));
}

function showTotals() {
  const { totals } = profile;
  const parts = /** @type {const} */ ([
    ["library", "Library"],
    ["program", "Program code"],
    ["loader", "Dynamic loader"],
  ]);
  const stripes = parts.map(([kind]) => {
    const stripe = element("span", { className: kind });
    stripe.style.width = percent(totals[kind], totals.total);
    return stripe;
  });
  /** @type {(className: string, label: string, figure: string, rest?: string) => HTMLElement} */
  const item = (className, label, figure, rest) =>
    element("li", { className }, `${label} `, element("b", {}, figure), rest && ` ${rest}`);
  const legend = element(
    "ul",
    {},
    item("", "Entire program", costText(totals.total), metricType.suffix.trim()),
    parts.map(([kind, label]) =>
      item(
        `key ${kind}`,
        label,
        percent(totals[kind], totals.total),
        `(${costText(totals[kind])})`,
      ),
    ),
    metricType.hasOverhead &&
      item("", "Measurement overhead, not included", duration(totals.overheadNs)),
  );
  byId("totals").append(legend, element("div", { className: "stripes" }, stripes));
}

function showWarnings() {
  const { foreign, warnings } = profile;
  const remarks = [
    metricType.caveat.replaceAll("\n", " ").replace(/^./, (first) => first.toUpperCase()),
    foreign &&
      "Callgrind made this profile, so the library rows are the C library's internal functions, with their self cost and the calls from every caller.",
  ];
  for (const { text } of warnings) {
    byId("warnings").append(
      element("li", { className: "warning" }, element("b", {}, "Warning: "), text),
    );
  }
  for (const text of remarks) if (text) byId("warnings").append(element("li", {}, text));
}

export function switchTheme() {
  const { style } = document.documentElement;
  const dark = style.colorScheme
    ? style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
}

export function showHeader() {
  for (const id of ["run", "totals", "warnings"]) byId(id).replaceChildren();
  showRun();
  showTotals();
  showWarnings();
}
