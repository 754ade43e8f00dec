// SPDX-License-Identifier: GPL-2.0-or-later
// Names for the address. One must mean the same thing in the page of the next run, as no index does.

/**
 * FNV-1a.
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
 * An item's key is its name. Where items share a name, it is NAME@TAG.
 * @template Item
 */
export class NameIndex {
  /**
   * @param {Item[]} items of several with one name, the first is meant if no tag fits
   * @param {(item: Item) => string} nameOf
   * @param {(item: Item) => string[]} detailsOf what may tell it apart, the most lasting first
   */
  constructor(items, nameOf, detailsOf) {
    // A semicolon parts the steps of a zoom.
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
   * The items of one name, by tag. They are hashed only when first asked for.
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
