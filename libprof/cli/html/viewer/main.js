// SPDX-License-Identifier: GPL-2.0-or-later
// Shows the view and the function that the route names, and handles the page's own keys.
import { byId, element, routeLink } from "./dom.js";
import { flameView } from "./flame_view.js";
import { grouped } from "./format.js";
import { functionPanel } from "./function_panel.js";
import { showHeader } from "./header.js";
import { functions, threads, waits } from "./profile.js";
import { currentRoute, go, routed } from "./route.js";
import { sourceView } from "./source_view.js";
import { functionsView, processesView, threadsView, waitsView } from "./table_views.js";

/** @type {{id: string, label: string, count?: number, make(route: Route): View}[]} */
const tabs = [
  { id: "functions", label: "Functions", make: functionsView },
  { id: "flame", label: "Flame graph", make: (route) => flameView(route, false) },
  { id: "inverse", label: "Inverse", make: (route) => flameView(route, true) },
  { id: "source", label: "Source", make: sourceView },
  { id: "threads", label: "Threads", count: threads.length, make: threadsView },
  { id: "waits", label: "Waits", count: waits.length, make: waitsView },
  { id: "processes", label: "Processes", make: processesView },
];

const searchBox = /** @type {HTMLInputElement} */ (byId("search"));
const selectedRule = new CSSStyleSheet();

/** @type {View | undefined} */
let view;
let viewState = "";
/** @type {Fn | undefined} */
let selected;

function applySearch() {
  view?.search?.(searchBox.value.trim().toLowerCase());
}

/** The row or frame of the view that Tab would stop at. */
function focusView() {
  /** @type {HTMLElement | null} */ (byId("view").querySelector('[tabindex="0"]'))?.focus();
}

/** @param {Route} route */
function showView(route) {
  const tab = tabs.find(({ id }) => id === route.view) ?? tabs[0];
  tabs.forEach((other, index) => {
    byId("tabs").children[index].ariaCurrent = other === tab ? "page" : null;
  });

  const focused = byId("view").contains(document.activeElement) ? document.activeElement : null;
  view = tab.make(route);
  byId("view").replaceChildren(view.element);
  searchBox.disabled = !view.search;
  applySearch();
  view.element.querySelector(".target")?.scrollIntoView({ block: "center" });
  view.element.querySelector(".scroll")?.scrollTo({ left: 0 });
  if (focused) {
    const successor = document.getElementById(focused.id);
    if (successor) successor.focus();
    else focusView();
  }
}

/** @param {Fn | undefined} fn */
function showPanel(fn) {
  const panel = byId("panel");
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = !fn;
  panel.replaceChildren(fn ? functionPanel(fn) : "");
  panel.scrollTop = 0;
  // Rules also reach the rows and frames that are made later.
  selectedRule.replaceSync(`
    #view tr:has(td:first-child [data-fn="${fn?.id}"]) { background: var(--selected) }
    .frame[data-fn="${fn?.id}"] { box-shadow: inset 0 -2px var(--ink) }`);
  if (hadFocus && fn) panel.focus();
  else if (hadFocus) focusView();
}

function showRoute() {
  const route = currentRoute();
  const fn = routed(functions, route.fn);
  if (fn !== selected) showPanel((selected = fn));
  // Selecting a function leaves the view as it is, with its order and its scrolling.
  const state = JSON.stringify({ ...route, fn: "" });
  if (state !== viewState) showView(route);
  viewState = state;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === searchBox) {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    focusView();
  } else if (event.key === "Escape") {
    go({ fn: "" });
  } else if (event.key === "/") {
    searchBox.focus();
    searchBox.select();
  } else if (tabs[Number(event.key) - 1] && !(event.target instanceof HTMLSelectElement)) {
    go({ view: tabs[Number(event.key) - 1].id, zoom: "" });
  } else {
    return;
  }
  event.preventDefault();
}

showHeader();
tabs.forEach(({ id, label, count = 0 }, index) => {
  const link = Object.assign(routeLink({ view: id, zoom: "" }, label), {
    title: `Key: ${index + 1}`,
  });
  if (count) link.append(" ", element("small", {}, grouped(count)));
  byId("tabs").append(link);
});
document.adoptedStyleSheets = [selectedRule];
searchBox.addEventListener("input", applySearch);
addEventListener("keydown", onKey);
addEventListener("hashchange", showRoute);
showRoute();
