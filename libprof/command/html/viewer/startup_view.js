// SPDX-License-Identifier: GPL-2.0-or-later
// What loading each library cost, as `libprof startup` has it.
import { nameColumn, numberColumn, shareColumn } from "./columns.js";
import { breakable, code, element, note } from "./dom.js";
import { blankIfZero, costText, duration, percent } from "./format.js";
import { routeSelect } from "./links.js";
import { nothingRecorded } from "./notes.js";
import { metricType, profile, sum } from "./profile.js";
import { route } from "./route.js";
import { Table, tableView } from "./table.js";

/** @type {[LoaderWork, string, string][]} */
const loaderWorks = [
  ["search", "Search", "Finding its file, and the libraries that it needs"],
  ["mapping", "Mapping", "Mapping its file into memory"],
  ["relocation", "Reloc.", "Filling in its addresses"],
  ["lookup", "Look-up", "Searching all libraries for the symbols that it refers to"],
  ["constructors", "Constr.", "Its constructors, with all that they call"],
  ["other", "Other", "Checking versions, and whatever could not be told apart"],
];

/** @param {LoadedLibrary} library */
function libraryName({ path, name }) {
  return path ? name : "(loader)";
}

/** @param {LoadedLibrary} library */
function loadingNs({ estimatedNs }) {
  return estimatedNs;
}

function whyNoLoading() {
  if (profile.foreign) return nothingRecorded("the loading of libraries");
  return note(
    "This profile records no loading. The program is static, its start-up was not counted, or it ran with ",
    code("--findings=no"),
    ".",
  );
}

/** @returns {View} */
export function startupView() {
  const { libraries } = profile;
  if (!libraries.length) return { element: whyNoLoading() };
  const allNs = sum(libraries, loadingNs);
  const unused = libraries.filter(({ used }) => used === "no");
  const kind = route.kind === "unused" && unused.length ? "unused" : "all";
  /** @type {Column<LoadedLibrary>[]} */
  const columns = [
    {
      ...nameColumn("Library", (library) => `${libraryName(library)}\n${library.path}`),
      show: (library) => element("span", { title: library.path }, breakable(libraryName(library))),
    },
    { title: "Used", value: ({ path, used }) => path && used },
    { ...numberColumn("Est. time", loadingNs, duration), hint: "Estimated native CPU time" },
    shareColumn("Pct.", loadingNs, allNs),
    ...loaderWorks.map(([work, title, hint]) => ({
      ...numberColumn(
        title,
        (/** @type {LoadedLibrary} */ row) => row[work],
        blankIfZero(costText),
      ),
      hint,
    })),
    nameColumn("Needed by", ({ neededBy }) => neededBy),
  ];
  const kinds = [
    { id: "all", label: "All libraries" },
    {
      id: "unused",
      label: `Never used: ${unused.length}, with ${percent(sum(unused, loadingNs), allNs)} of the time`,
    },
  ];
  const cost = sum(libraries, (library) => sum(loaderWorks, ([work]) => library[work]));
  const measure = metricType.isTime ? "time under Valgrind" : "instructions";
  const unit = metricType.isEstimate ? "" : ` Each kind of work is in ${measure}.`;
  return tableView(
    new Table(kind === "unused" ? unused : libraries, columns, { sortBy: "Est. time" }),
    unused.length > 0 && routeSelect("kind", "Show", kinds, kind),
    note(`Loading took ${percent(cost, profile.totals.total)} of the run.${unit}`),
  );
}
