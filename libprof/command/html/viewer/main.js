// SPDX-License-Identifier: GPL-2.0-or-later
// Shows the view and the function that the route names, and handles the page's own keys.
import { byId, element, note } from "./dom.js";
import { findingsView } from "./findings_view.js";
import { flameView } from "./flame_view.js";
import { grouped } from "./format.js";
import { functionPanel } from "./function_panel.js";
import { functionsView } from "./functions_view.js";
import { applyTheme, showHeader, switchTheme } from "./header.js";
import { linesView } from "./lines_view.js";
import { routeLink } from "./links.js";
import { remembered, storeForReload } from "./memory.js";
import { NOTHING_COUNTED } from "./notes.js";
import { processesView } from "./processes_view.js";
import { chooseProcess, job, profile } from "./profile.js";
import {
  PANEL_MEMBERS,
  amend,
  followRoute,
  go,
  nameIndexes,
  nameView,
  route,
  viewMembers,
} from "./route.js";
import { sourceView } from "./source_view.js";
import { startupView } from "./startup_view.js";
import { syscallsView, systemCallCount } from "./syscalls_view.js";
import { threadsView } from "./threads_view.js";
import { waitsView } from "./waits_view.js";

/** @type {Tab[]} */
const tabs = [
  {
    id: "findings",
    key: "0",
    label: "Findings",
    showsCost: true,
    count: () => profile.findings.length,
    make: findingsView,
  },
  { id: "lines", key: "l", label: "Lines", showsCost: true, make: linesView },
  { id: "functions", key: "1", label: "Functions", showsCost: true, make: functionsView },
  { id: "flame", key: "2", label: "Flame graph", showsCost: true, make: () => flameView(false) },
  { id: "inverse", key: "3", label: "Inverse", showsCost: true, make: () => flameView(true) },
  { id: "source", key: "4", label: "Source", showsCost: true, make: sourceView },
  {
    id: "threads",
    key: "5",
    label: "Threads",
    count: () => profile.threads.length,
    make: threadsView,
  },
  { id: "waits", key: "6", label: "Waits", make: waitsView },
  {
    id: "processes",
    key: "7",
    label: "Processes",
    count: () => job.processes.length,
    make: processesView,
  },
  { id: "syscalls", key: "8", label: "System calls", count: systemCallCount, make: syscallsView },
  { id: "startup", key: "9", label: "Start-up", make: startupView },
];

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const selectedRule = new CSSStyleSheet();

/** @type {View | undefined} */
let view;

/** @param {Route} of */
function tabOf(of) {
  return tabs.find(({ id }) => id === of.view) ?? tabs[2];
}

/**
 * The key under which the page remembers what a tab showed last.
 * @param {Route} of
 * @param {Tab} tab
 */
function visitKey(of, tab) {
  return `visit ${tab.id} ${of.process}`;
}

/** @param {Route} of */
function viewState(of) {
  return JSON.stringify([of.process, { ...viewMembers(of), view: tabOf(of).id }]);
}

/** @param {Route} of */
function panelState(of) {
  return JSON.stringify([of.process, ...PANEL_MEMBERS.map((name) => of[name])]);
}

function applySearch() {
  view?.search?.(route.search.trim().toLowerCase());
}

/** Gives the focus to the view's row or frame at which the Tab key would stop. */
function focusView(preventScroll = false) {
  const stop = /** @type {HTMLElement | null} */ (byId("view").querySelector('[tabindex="0"]'));
  stop?.focus({ preventScroll });
}

/**
 * A click on another tab opens that view as it was left. A click on the current tab resets its
 * view.
 */
function showTabs() {
  const links = tabs.map((tab) => {
    const isCurrent = tab === tabOf(route);
    const changes = { ...(!isCurrent && remembered.get(visitKey(route, tab))), view: tab.id };
    const count = tab.count?.() ?? 0;
    const label = [tab.label, count > 0 && " ", count > 0 && element("small", {}, grouped(count))];
    return Object.assign(routeLink(changes, label, !isCurrent), {
      id: `tab-${tab.id}`,
      title: `Key: ${tab.key}`,
      ariaCurrent: isCurrent ? "page" : null,
    });
  });
  byId("tabs").replaceChildren(...links);
}

/** @param {Route} previous */
function leaveView(previous) {
  const { scrollTop = 0, scrollLeft = 0 } = byId("view").querySelector(".scroll") ?? {};
  remembered.set(viewState(previous), {
    top: scrollTop,
    left: scrollLeft,
    rows: view?.table?.shownRows(),
  });
  // The graph of a single function is not remembered, so that its tab goes back to the whole
  // program's graph.
  if (!previous.root) remembered.set(visitKey(previous, tabOf(previous)), viewMembers(previous));
}

/** @param {Route} previous */
function leavePage(previous) {
  remembered.set(panelState(previous), { top: byId("panel").scrollTop, left: 0 });
  leaveView(previous);
}

/** @param {Position} [position] */
function showView(position) {
  const tab = tabOf(route);
  const isEmpty = !profile.totals.total && !profile.waitingNs;
  view = tab.showsCost && isEmpty ? { element: note(NOTHING_COUNTED) } : tab.make();
  byId("view").replaceChildren(view.element);
  searchBox.disabled = !view.search;
  searchBox.value = route.search;
  applySearch();
  if (position?.rows) view.table?.showRows(position.rows);

  const scroller = view.element.querySelector(".scroll");
  const target = scroller?.querySelector(".target");
  if (position) {
    scroller?.scrollTo(position);
  } else if (scroller && target) {
    // scrollIntoView is avoided, because on a narrow screen it would scroll the whole page too.
    const { top, height } = scroller.getBoundingClientRect();
    scroller.scrollTop = target.getBoundingClientRect().top - top - height / 2;
  }
}

/** @param {number} top */
function showPanel(top) {
  const fn = profile.functionNames.find(route.fn);
  const panel = byId("panel");
  panel.hidden = !route.fn;
  panel.replaceChildren(route.fn && functionPanel(fn));
  panel.scrollTop = top;
  // A style rule marks the selection, so that it also applies to rows and frames that are made
  // later.
  selectedRule.replaceSync(`
    #view tr:has(td:first-child [data-fn="${fn?.id}"]) { background: var(--selected) }
    .frame[data-fn="${fn?.id}"] { box-shadow: inset 0 -2px var(--ink) }`);
}

/** @type {RouteListener} */
function showRoute(previous, { isReturn, isJump }) {
  const focused = document.activeElement;
  const wasInPanel = byId("panel").contains(focused);
  const panelTop = byId("panel").scrollTop;
  if (view) leavePage(previous);
  if (!view || route.process !== previous.process) {
    chooseProcess(route.process);
    showHeader();
  }
  nameView();
  nameIndexes();

  if (panelState(route) !== panelState(previous)) {
    const known = isReturn ? remembered.get(panelState(route))?.top : undefined;
    showPanel(known ?? (route.fn === previous.fn ? panelTop : 0));
  }
  // Selecting a function leaves the view as it is.
  if (!view || isJump || viewState(route) !== viewState(previous)) {
    showTabs();
    showView(isReturn ? remembered.get(viewState(route)) : undefined);
  }

  if (!focused || focused.checkVisibility() || focused === document.body) return;
  const successor = focused.id ? document.getElementById(focused.id) : null;
  if (successor?.checkVisibility()) successor.focus({ preventScroll: true });
  else if (wasInPanel && route.fn) byId("panel").focus();
  else focusView(true);
}

/**
 * The view's keys work wherever the focus is, except where they have another use.
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was taken
 */
function offerToView({ key, target }) {
  const isInPanel = byId("panel").contains(/** @type {Node} */ (target));
  if (isInPanel && key !== "Backspace") return false;
  if (view?.onKey) return view.onKey(key);
  if (!view?.table || (key !== "ArrowDown" && key !== "ArrowUp")) return false;
  focusView();
  return true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
  const tab = tabs.find(({ key }) => key === event.key);
  if (event.target === searchBox) {
    if (!["ArrowDown", "Enter", "Escape"].includes(event.key)) return;
    searchBox.blur();
    focusView();
  } else if (event.key === "Escape") {
    go({ fn: "" });
  } else if (event.key === "/") {
    searchBox.focus();
    searchBox.select();
  } else if (event.target instanceof HTMLSelectElement) {
    return;
  } else if (tab) {
    byId(`tab-${tab.id}`).click();
  } else if (!offerToView(event)) {
    return;
  }
  event.preventDefault();
}

document.adoptedStyleSheets = [selectedRule];
byId("theme").onclick = switchTheme;
searchBox.oninput = () => {
  amend({ search: searchBox.value });
  applySearch();
};
addEventListener("keydown", onKey);
addEventListener("pagehide", () => {
  leavePage(route);
  remembered.set("window", scrollY);
  storeForReload();
});
applyTheme();
followRoute(showRoute);
// On a narrow screen the whole page scrolls. It may be drawn too late for the browser to restore
// the scroll position, so that is done here.
if (remembered.has("window")) scrollTo(0, remembered.get("window"));
