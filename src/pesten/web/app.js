/** Starts the page that the address asks for. */

import { askedTable } from "./addresses.js";
import { useBackend } from "./api.js";
import { ignoreStrayTaps } from "./double-tap.js";
import { showHome } from "./home/home.js";
import { TablePage } from "./table/table-page.js";
import { loadWords } from "./words.js";

await Promise.all([loadWords("web"), useBackend()]);

ignoreStrayTaps();
const code = askedTable();
if (code) new TablePage(code, new URLSearchParams(location.search).has("screen") ? "screen" : "guest");
else showHome();
if (location.hash.startsWith("#record=")) {
  import("./record-link.js").then((link) => link.openRecordLink(location.hash));
}

// A new table is entered without loading a page, so going back from it has to load one.
addEventListener("popstate", () => location.reload());
