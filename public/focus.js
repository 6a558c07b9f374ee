// When the control that has the focus leaves the page, the keyboard goes on from the nearest heading and not from the top.

/** Where a new screen is read from: the result, if it has one. */
const STARTS = ["main .verdict h2", "main h1"];

/** What last had the focus, and then each element around it. @type {Element[]} */
let trail = [];

function pickUp() {
  if (!trail.length || trail[0].isConnected || document.activeElement !== document.body) return;
  const around = trail.find((element) => element.isConnected && element.closest("main, dialog"));
  const places = around ? [around.querySelector("h1, h2, h3"), around] : STARTS.map((start) => document.querySelector(start));
  const place = /** @type {HTMLElement | undefined} */ (places.find((element) => element?.getClientRects().length));
  if (place && !place.hasAttribute("tabindex")) {
    place.tabIndex = -1;
    place.addEventListener("blur", () => place.removeAttribute("tabindex"), { once: true });
  }
  place?.focus({ preventScroll: true });
}

addEventListener("focusin", (event) => (trail = event.composedPath().filter((target) => target instanceof Element)));

// A screen that knows a better place has until the next frame to go there.
new MutationObserver(() => trail[0]?.isConnected === false && requestAnimationFrame(pickUp)).observe(document.body, {
  childList: true,
  subtree: true,
});
