// The page that `taco-lab publish` writes. What follows the # of its address says which stage is shown.

import { el, setText } from "./dom.js";
import { mountPlayer } from "./player.js";
import { loadFile } from "./precomputed/files.js";
import { PrecomputedStore } from "./precomputed/store.js";
import { SiteCourse } from "./site/course.js";
import { makeHeader } from "./site/header.js";

const course = new SiteCourse(JSON.parse(document.getElementById("contents")?.textContent ?? ""));
const embedded = new URLSearchParams(location.search).has("embed");
const [header, trouble] = [makeHeader(course), el("p", { className: "trouble", role: "alert" })];
// A page that holds its own data has one lesson, and no folder to put on a host.
const bare = embedded || Boolean(document.getElementById(course.file));
document.body.classList.toggle("embedded", bare);
document.body.append(bare ? "" : header.element, trouble);

/** @type {PrecomputedStore | undefined} */
let store;
let turn = 0;

/** Of quick moves, only the last is shown. */
async function show(warning = "") {
  const mine = ++turn;
  header.update();
  document.title = `${course.item.title} · TACO Lab`;
  document.body.ariaBusy = "true";
  try {
    const loaded = await loadFile(course.file);
    if (mine !== turn) return;
    if (store) store.open(course.personal(loaded));
    else mountPlayer(document.body, (store = new PrecomputedStore(course.personal(loaded), moveInLesson)));
    setText(trouble, warning);
    // On a phone the words are above the fold, and may have been scrolled away.
    if (!embedded) scrollTo(0, 0);
  } catch (error) {
    if (mine !== turn) return;
    setText(trouble, /** @type {Error} */ (error).message);
  }
  document.body.ariaBusy = "false";
}

/** @param {Parameters<SiteCourse["move"]>} values */
function moveInLesson(...values) {
  const before = course.address;
  course.move(...values);
  // A frame must not fill the history of the page around it.
  if (course.address !== before && !embedded) history.pushState(null, "", `#${course.address}`);
  show();
}

function followAddress() {
  show(course.goTo(location.hash.slice(1)) ? "" : "This site has no such lesson or stage, so here is the start.");
}

addEventListener("hashchange", followAddress);
followAddress();
