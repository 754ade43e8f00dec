// SPDX-License-Identifier: GPL-2.0-or-later
// What a view says when the profile has nothing for it.
import { code, note } from "./dom.js";
import { profile } from "./profile.js";

export const NOTHING_COUNTED =
  "Nothing was counted in this profile. Collection may have been off for the whole run.";

/** @param {string} what */
export function nothingRecorded(what) {
  return profile.foreign
    ? note(
        `Callgrind's files do not record ${what}. For those, profile with `,
        code("libprof run"),
        ".",
      )
    : note(`This profile holds no ${what}.`);
}

export function noPathsNote() {
  return nothingRecorded("whole call paths");
}
