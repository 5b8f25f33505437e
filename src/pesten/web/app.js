/** Starts the page that the address asks for. */

import { showHome } from "./home.js";
import { Visit } from "./table/visit.js";
import { loadWords } from "./words.js";

await loadWords("web");

const code = /^\/t\/([^/]+)$/.exec(location.pathname)?.[1];
if (code) new Visit(code, new URLSearchParams(location.search).has("screen") ? "screen" : "guest");
else showHome();

// A new table is entered without loading a page, so going back from it has to load one.
addEventListener("popstate", () => location.reload());
