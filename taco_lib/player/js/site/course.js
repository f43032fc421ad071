// Where the reader is on a site, and what they have answered. Its moves are those of taco_lib/lessons/course.py.

/** @typedef {Record<number, string | null>} Guesses by stage; null if the answer was revealed with no guess */

export class SiteCourse {
  at = 0;
  /** By `key`. @type {Map<string, Guesses>} */
  answered = new Map();

  /** @param {SiteItem[]} items */
  constructor(items) {
    this.items = items;
    this.item = items[0];
  }

  /** What follows the # of the page's address. */
  get address() {
    return encodeURIComponent(this.item.name) + (this.item.lesson ? `/${this.at + 1}` : "");
  }

  /** Goes there, or as near as there is, and says whether it exists. @param {string} address */
  goTo(address) {
    const [name, stage] = address.split("/");
    const item = address ? this.items.find((each) => encodeURIComponent(each.name) === name) : this.items[0];
    const at = Number(stage || 1) - 1;
    [this.item, this.at] = [item ?? this.items[0], item?.stages[at] ? at : 0];
    return Boolean(item?.stages[at]);
  }

  /** Under which the browser keeps this lesson's guesses. */
  get key() {
    const folder = location.pathname.replace(/index\.html$/, "");
    return `taco-lab answers ${folder} ${this.item.name} ${this.item.lesson?.edition}`;
  }

  /** @returns {Guesses} */
  get guesses() {
    const guesses = this.answered.get(this.key) ?? JSON.parse(stored((storage) => storage.getItem(this.key)) ?? "{}");
    this.answered.set(this.key, guesses);
    return guesses;
  }

  get asking() {
    return Boolean(this.item.stages[this.at].asking) && !(this.at in this.guesses);
  }

  /** The one that holds the picture to show. */
  get file() {
    const { asking, file } = this.item.stages[this.at];
    return (this.asking && asking) || file;
  }

  /**
   * @param {"forward" | "back" | "go" | "guess" | "ask_again" | "restart"} move
   * @param {number} [at] the stage to go to, or that of a guess
   * @param {string} [choice]
   */
  move(move, at = 0, choice = "") {
    const { guesses, key, item } = this;
    if (move === "guess") {
      if (!(at in guesses)) guesses[at] = choice;
    } else if (move === "restart") {
      for (const stage of Object.keys(guesses)) delete guesses[Number(stage)];
      this.at = 0;
    } else if (move === "ask_again" || (move === "back" && guesses[this.at] === null)) delete guesses[this.at];
    else if (move === "back") this.at = Math.max(this.at - 1, 0);
    else if (move === "go") this.at = at;
    else if (this.asking) guesses[this.at] = null;
    else if (this.at < item.stages.length - 1) this.at++;
    else if (item.lesson?.following) this.goTo(encodeURIComponent(item.lesson.following));
    stored((storage) => storage.setItem(key, JSON.stringify(guesses)));
  }

  /**
   * With the reader's guesses written in.
   * @param {Picture} picture
   * @returns {Picture}
   */
  personal(picture) {
    const [{ lesson }, { guesses }] = [picture, this];
    if (!lesson) return picture;
    const question = lesson.question && { ...lesson.question, guess: guesses[lesson.at] };
    const answers = lesson.answers.map((entry) => ({ ...entry, guess: guesses[entry.at] }));
    const canGoBack = lesson.at > 0 || guesses[0] === null;
    return { ...picture, lesson: { ...lesson, question, answers, canGoBack } };
  }
}

/**
 * A frame in another site's page may be refused storage. Answers then last until the page is closed.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
