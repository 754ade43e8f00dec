// SPDX-License-Identifier: GPL-2.0-or-later
// Reads what job_data.c wrote into the page: a line for each profile, after its process id.

/**
 * Undoes lp_write_packed.
 * @param {string} base64
 */
function unpacked(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  const inflated = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).text();
}

/**
 * @param {string} line
 * @returns {Promise<[number, string]>}
 */
async function pidAndJson(line) {
  const pid = parseInt(line);
  const content = line.slice(line.indexOf(" ") + 1);
  return [pid, pid ? await unpacked(content) : content];
}

const dataLines = (document.getElementById("profile")?.textContent ?? "").trim().split("\n");

/** The JSON of each process that can be shown alone, by its pid. The key 0 holds their sum. */
const jsonByPid = new Map(await Promise.all(dataLines.map(pidAndJson)));

/** @param {number} pid */
export function hasDataOf(pid) {
  return jsonByPid.has(pid);
}

/**
 * @param {number} pid
 * @returns {PageData}
 */
export function dataOf(pid) {
  return JSON.parse(jsonByPid.get(pid) ?? "");
}
