// SPDX-License-Identifier: GPL-2.0-or-later
// Remembers state that is too minor for the URL: scroll positions, extra rows that were loaded,
// unfolded lists and the theme. It survives a reload, and lasts until the browser's tab closes.

const storageKey = `libprof ${location.pathname}`;

/** @returns {[string, any][]} */
function storedEntries() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (arrival?.type === "navigate") return [];
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  } catch {
    // A browser that is set to keep no data for sites refuses its storage.
    return [];
  }
}

/** The values must be such as JSON can hold. @type {Map<string, any>} */
export const remembered = new Map(storedEntries());

export function storeForReload() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify([...remembered]));
  } catch {
    // Without storage, a reload starts afresh.
  }
}
