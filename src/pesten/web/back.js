/** Makes the browser's Back close what is open, instead of leaving the page. */

/** The address under the extra entry in the history. The entry stays after a sheet is closed by hand. */
let guarded = history.state?.sheet ? location.href : null;

/** For something that is no dialog. It then gets a `back` event on the window, and cancels that if it closed. */
export function expectBack() {
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
  guarded = location.href;
}

function openDialogs() {
  return [...document.querySelectorAll("dialog")].filter((dialog) => dialog.open);
}

new MutationObserver(() => openDialogs().length && expectBack()).observe(document, {
  subtree: true,
  attributeFilter: ["open"],
});

addEventListener("popstate", (event) => {
  if (event.state?.sheet || location.href !== guarded) return;
  event.stopImmediatePropagation();
  guarded = null;
  const top = openDialogs().at(-1);
  if (top) top.close();
  else if (dispatchEvent(new Event("back", { cancelable: true }))) history.back();
});
