// The player in a file of its own, or in a notebook. All its data is in the page.

import { mountPlayer } from "./player.js";
import { loadFile } from "./precomputed/files.js";
import { PrecomputedStore } from "./precomputed/store.js";

mountPlayer(document.body, new PrecomputedStore(await loadFile("picture")));
