// The server's session as the tab last had it whole: a small document, and the records that it names.

export class Copy {
  /** The keys of the records that a newer document still waits for. @type {string[]} */
  missing = [];

  /**
   * @param {SessionCopy | null} [whole]
   * @param {Map<string, Uint8Array<ArrayBuffer>>} [records]
   */
  constructor(whole = null, records = new Map()) {
    this.whole = whole;
    this.records = records;
  }

  /**
   * @param {SessionCopy} newer
   * @param {Record<string, Uint8Array>} arrived
   * @returns {boolean} whether it has every record, and so has taken the older one's place
   */
  take(newer, arrived) {
    for (const [key, bytes] of Object.entries(arrived)) this.records.set(key, bytes.slice());
    this.missing = newer.keys.filter((key) => !this.records.has(key));
    if (!this.missing.length) this.whole = newer;
    const needed = new Set([...newer.keys, ...(this.whole?.keys ?? [])]);
    for (const key of this.records.keys()) if (!needed.has(key)) this.records.delete(key);
    return !this.missing.length;
  }

  /** As the server takes it back: a line of JSON, and then the records. */
  bytes() {
    const records = [...this.records].filter(([key]) => this.whole?.keys.includes(key));
    const sizes = records.map(([key, bytes]) => [key, bytes.length]);
    return new Blob([JSON.stringify({ ...this.whole, sizes }), "\n", ...records.map(([, bytes]) => bytes)]);
  }
}
