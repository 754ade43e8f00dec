// SPDX-License-Identifier: GPL-2.0-or-later
// The top of the page: what ran, where the cost went, and how the figures might mislead.
import { byId, code, element } from "./dom.js";
import { costText, counted, duration, grouped, percent } from "./format.js";
import { routeLink } from "./links.js";
import { remembered } from "./memory.js";
import { chosenProcess, job, largerJob, metricType, profile } from "./profile.js";
import { route } from "./route.js";

const MOST_PROGRAMS_NAMED = 3;

function showRun() {
  const { processes } = profile;
  const programs = [...new Set(processes.map(({ program }) => program).filter(Boolean))];
  const names =
    chosenProcess?.label ??
    programs.slice(0, MOST_PROGRAMS_NAMED).join(", ") +
      (programs.length > MOST_PROGRAMS_NAMED ? ", …" : "");
  document.title = names ? `${names} – libprof` : "libprof";
  const [first] = processes;
  const which =
    processes.length > 1
      ? routeLink({ view: "processes" }, counted(processes.length, "process", "processes"))
      : first?.pid > 0 && element("span", {}, `process ${first.pid}`);
  const wholeJob = { process: "", view: "processes" };
  const isOneJob = processes.filter(({ depth }) => !depth).length === 1;
  const parts = [
    element("h1", {}, names || "Profile"),
    which,
    chosenProcess && routeLink(wholeJob, `Back to all ${grouped(job.processes.length)}`),
    isOneJob && Object.assign(code(first.command), { title: first.command }),
  ];
  for (const part of parts) if (part) byId("run").append(part);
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
    item(
      "",
      job.waitingNs ? "Work" : "Entire program",
      costText(totals.total),
      metricType.suffix.trim(),
    ),
    parts.map(([kind, label]) =>
      item(
        `key ${kind}`,
        label,
        percent(totals[kind], totals.total),
        `(${costText(totals[kind])})`,
      ),
    ),
    job.waitingNs > 0 && item("", "Waiting", duration(profile.waitingNs)),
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
  const alarms = [
    largerJob > 0 &&
      `This is one of the ${grouped(largerJob)} processes of its job. For a page of them all, give libprof html all their files.`,
    route.process &&
      !chosenProcess &&
      `This page does not hold the process ${route.process} alone, so it shows all that it has.`,
    ...warnings.map(({ text }) => text),
  ];
  for (const text of alarms.filter(Boolean)) {
    byId("warnings").append(
      element("li", { className: "warning" }, element("b", {}, "Warning: "), text),
    );
  }
  for (const text of remarks) if (text) byId("warnings").append(element("li", {}, text));
}

export function applyTheme() {
  document.documentElement.style.colorScheme = remembered.get("theme") ?? "";
}

export function switchTheme() {
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  remembered.set("theme", (remembered.get("theme") ?? systemTheme) === "dark" ? "light" : "dark");
  applyTheme();
}

export function showHeader() {
  for (const id of ["run", "totals", "warnings"]) byId(id).replaceChildren();
  showRun();
  showTotals();
  showWarnings();
}
