// SPDX-License-Identifier: GPL-2.0-or-later
// What is wasteful, on which line, and what to do. The sentences are those of `libprof findings`.
import { code, element, note, viewElement } from "./dom.js";
import { counted, duration, percent, placeText } from "./format.js";
import { functionLink, placeLink, routeLink } from "./links.js";
import { nothingRecorded } from "./notes.js";
import { pathList, stepsOf } from "./paths.js";
import { NONE, bothNames, profile } from "./profile.js";

/** @param {Finding} finding */
function quotedSource({ quote, quoteLine, line }) {
  const lines = quote
    .split("\n")
    .map((text, index) =>
      element(
        "li",
        { className: quoteLine + index === line ? "marked" : "" },
        element("span", { className: "faint" }, String(quoteLine + index)),
        element("span", { className: "code" }, text),
      ),
    );
  return element("ol", { className: "quote" }, lines);
}

/** @param {Finding} finding */
function whereFound(finding) {
  const { fn, caller, places } = finding;
  const place = placeLink(finding);
  return element(
    "p",
    { className: "where" },
    functionLink(profile.functions[fn]),
    caller !== NONE && [" from ", functionLink(profile.functions[caller]), place && " at ", place],
    places > 1 && `, and ${counted(places - 1, "other place")}`,
  );
}

/**
 * Marks up the commands that a sentence quotes in backticks. `libprof startup` becomes a link to
 * the page's own view.
 * @param {string} sentence
 */
function withCommands(sentence) {
  return sentence.split("`").map((part, index) => {
    if (index % 2 === 0) return part;
    return part === "libprof startup" ? routeLink({ view: "startup" }, "Start-up") : code(part);
  });
}

/**
 * Where the page has savings of both sorts of time, each says which it is.
 * @param {Finding} finding
 */
function savingBar({ share, savingNs, elapsedSavingNs }) {
  const [ns, total, sort] = elapsedSavingNs
    ? [elapsedSavingNs, profile.stalledRunNs, "elapsed"]
    : [savingNs, profile.estimatedNs, "CPU"];
  const bar = element(
    "b",
    { className: "bar", title: `About ${duration(ns)}` },
    share,
    hasWaits() && element("small", {}, sort),
  );
  bar.style.setProperty("--share", percent(ns, total));
  return bar;
}

function hasWaits() {
  return profile.findings.some(({ elapsedSavingNs }) => elapsedSavingNs > 0);
}

/** @param {Finding} finding */
function findingItem(finding) {
  const { title, kind, evidence, remedy, quote, caller, context } = finding;
  return element(
    "li",
    { className: "finding" },
    savingBar(finding),
    element(
      "div",
      {},
      element("h2", {}, title, " ", element("small", { className: "faint" }, kind)),
      whereFound(finding),
      element("p", { className: "evidence" }, evidence),
      element("p", { className: "remedy" }, withCommands(remedy)),
      note("To silence it, add ", code(finding.silence), " to ", code(".libprof-ignore"), "."),
    ),
    element(
      "div",
      {},
      finding.sourceProblem && element("p", { className: "warning" }, `${finding.sourceProblem}.`),
      quote && quotedSource(finding),
      caller !== NONE && [note("Path, nearest caller first"), pathList(profile.contexts[context])],
    ),
  );
}

/**
 * Returns the text by which a finding is searched. It includes the folded parts, but not the page's
 * own labels.
 * @param {Finding} finding
 */
function findingText(finding) {
  const { title, kind, evidence, remedy, quote, fn, caller, context } = finding;
  const steps =
    caller === NONE ? [] : [{ ...finding, fn: caller }, ...stepsOf(profile.contexts[context])];
  const path = steps.flatMap((step) => [bothNames(profile.functions[step.fn]), placeText(step)]);
  const called = bothNames(profile.functions[fn]);
  return [title, kind, evidence, remedy, quote, called, ...path].join("\n").toLowerCase();
}

/** The parts of a note on the findings that are held back. */
function heldBackParts() {
  const { heldBack } = profile;
  return heldBack ? [` ${heldBack} See `, code("libprof findings --all"), "."] : [];
}

function whyNoFindings() {
  if (profile.foreign) return nothingRecorded("findings");
  if (profile.heldBack) return note("No findings.", ...heldBackParts());
  if (profile.estimatedNs) return note("No waste was found.");
  return note(
    "Nothing looked for waste in this run. Profile it with this libprof, and without ",
    code("--findings=no"),
    ".",
  );
}

/** @returns {View} */
export function findingsView() {
  const { findings, estimatedNs } = profile;
  if (!findings.length) return { element: whyNoFindings() };
  const items = findings.map(findingItem);
  const texts = findings.map(findingText);
  const nothing = Object.assign(note("Nothing matches."), { hidden: true });
  const list = element("ol", {}, items);
  const made = viewElement(
    [
      note(
        `Savings are estimates, as shares of about ${duration(estimatedNs)} of native CPU time.`,
        hasWaits() &&
          ` Needless waits come first, as shares of about ${duration(profile.stalledRunNs)} of elapsed time.`,
        ...heldBackParts(),
      ),
    ],
    [list, nothing],
  );
  const scroller = /** @type {HTMLElement} */ (list.parentElement);
  Object.assign(scroller, { tabIndex: 0, role: "region", ariaLabel: "Findings" });
  return {
    element: made,
    search(text) {
      items.forEach((item, index) => (item.hidden = !texts[index].includes(text)));
      nothing.hidden = items.some(({ hidden }) => !hidden);
    },
    // The browser scrolls the element that has the focus. So this only moves the focus, and leaves
    // the key to the browser.
    onKey(key) {
      const scrolls = /^(ArrowUp|ArrowDown|PageUp|PageDown|Home|End)$/.test(key);
      if (scrolls && !scroller.contains(document.activeElement)) scroller.focus();
      return false;
    },
  };
}
