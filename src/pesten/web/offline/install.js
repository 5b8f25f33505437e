/** Has the service worker keep the whole game on this device, and follows how that stands. */

/** @typedef {"busy" | "kept" | "failed" | "impossible"} Keeping */

/** What the home page says. It sends "change" whenever that may differ, and "ready" after the first download. */
export const installation = Object.assign(new EventTarget(), {
  /** @type {Keeping} */
  keeping: navigator.serviceWorker?.controller ? "kept" : "busy",
  /** @type {(() => unknown) | null} Opens the browser's own question, where it has one. */
  offer: null,
});

/** @param {Partial<Pick<typeof installation, "keeping" | "offer">>} changes */
function report(changes) {
  Object.assign(installation, changes).dispatchEvent(new Event("change"));
}

addEventListener("beforeinstallprompt", (/** @type {any} */ event) => {
  event.preventDefault(); // or the browser's bar would come up in mid-round
  report({
    offer: () => {
      report({ offer: null });
      event.prompt();
    },
  });
});

export async function install() {
  const workers = navigator.serviceWorker;
  if (!workers) return report({ keeping: "impossible" }); // as over plain http
  try {
    const registration = await workers.register("service-worker.js");
    let awaited = false;
    const follow = () => {
      const worker = registration.installing ?? registration.waiting;
      if (registration.active && awaited) installation.dispatchEvent(new Event("ready"));
      awaited = !registration.active;
      report({ keeping: registration.active ? "kept" : worker ? "busy" : "failed" });
      worker?.addEventListener("statechange", follow, { once: true });
    };
    follow();
    if (registration.active) await registration.update();
  } catch {
    if (!workers.controller) report({ keeping: "failed" }); // otherwise there is just no signal
  }
}
