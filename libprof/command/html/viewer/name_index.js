// SPDX-License-Identifier: GPL-2.0-or-later
// Makes the names by which the URL refers to functions, files and processes. Unlike an index, such
// a name still means the same thing in the page of the next run.

/**
 * The 32-bit FNV-1a hash.
 * @param {string} text
 */
export function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** @param {string} path */
export function basename(path) {
  return path.slice(path.lastIndexOf("/") + 1);
}

/**
 * Gives each item a key for the URL. The key is the item's name. If several items share a name, it
 * is NAME@TAG, where TAG is a hash of a detail that tells them apart.
 * @template Item
 */
export class NameIndex {
  /**
   * @param {Item[]} items if a key fits no tag, it means the first item with its name
   * @param {(item: Item) => string} nameOf
   * @param {(item: Item) => string[]} detailsOf facts that identify an item, most stable first
   */
  constructor(items, nameOf, detailsOf) {
    // Semicolons are replaced, because they separate the steps of a zoom.
    this.nameOf = (/** @type {Item} */ item) => nameOf(item).replaceAll(";", ",");
    this.detailsOf = detailsOf;
    this.byName = Map.groupBy(items, this.nameOf);
    /** @type {Map<string, Map<string, {item: Item, tag: string}[]>>} */
    this.tagged = new Map();
  }

  /** @param {Item} item */
  tagsOf(item) {
    return this.detailsOf(item).map((detail) => hashOf(detail).toString(36));
  }

  /**
   * Returns the items with this name, by tag. Their tags are computed on the first request.
   * @param {string} name
   */
  namesakes(name) {
    let byTag = this.tagged.get(name);
    if (!byTag) {
      const pairs = (this.byName.get(name) ?? []).flatMap((item) =>
        [...new Set(this.tagsOf(item))].map((tag) => ({ item, tag })),
      );
      this.tagged.set(name, (byTag = Map.groupBy(pairs, ({ tag }) => tag)));
    }
    return byTag;
  }

  /** @param {Item} item */
  keyOf(item) {
    const name = this.nameOf(item);
    if (this.byName.get(name)?.length === 1) return name;
    const tags = this.tagsOf(item);
    return `${name}@${tags.find((tag) => this.namesakes(name).get(tag)?.length === 1) ?? tags[0]}`;
  }

  /**
   * @param {string} key
   * @returns {Item | undefined}
   */
  find(key) {
    const [, name, tag] = (!this.byName.has(key) && /^(.*)@(\w+)$/.exec(key)) || [key, key, ""];
    return (tag && this.namesakes(name).get(tag)?.[0].item) || this.byName.get(name)?.[0];
  }
}
