// Makes a double click, a double tap or a held key act once, whichever control the repetition lands on.
// Controls with the class `repeatable`, such as steppers, are exempt.

/** Two taps are a double tap within this interval and distance. iOS reports no click count, so it is computed here. */
const DOUBLE_TAP_INTERVAL_MS = 350;
const DOUBLE_TAP_DISTANCE_PX = 20;
/** A press that moves at least this far is a drag, as in web/app/src/map/gestures.rs. */
const DRAG_DISTANCE_PX = 6;

const CONTROLS = "button, a, summary, label, [role=application]";
const TEXT_FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

/** @type {PointerEvent | undefined} */
let lastPointerDown;
/** @type {PointerEvent | undefined} */
let lastTap;
/** The state of the previous and the current press. It is read on `pointerdown`, before a handler removes the target. */
let previousPress = { isRepeatable: false, isControl: false };
let currentPress = previousPress;
/** Whether the current press repeats the previous one. */
let isRepeat = false;
/** @type {EventTarget | null} */
let keyTarget = null;

/** @param {Event} event @param {string} selector */
const isInside = (event, selector) => event.target instanceof Element && event.target.closest(selector) !== null;

/** @param {MouseEvent} first @param {MouseEvent} second */
const getDistance = (first, second) => Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);

const isSuppressed = () => isRepeat && !(previousPress.isRepeatable && currentPress.isRepeatable);

/** @param {Event} event */
function cancelEvent(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function handlePointerDown(event) {
  lastPointerDown = event;
  previousPress = currentPress;
  currentPress = { isRepeatable: isInside(event, ".repeatable"), isControl: isInside(event, CONTROLS) && !isInside(event, TEXT_FIELDS) };
  isRepeat =
    event.pointerType !== "mouse" &&
    lastTap !== undefined &&
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP_INTERVAL_MS &&
    getDistance(event, lastTap) < DOUBLE_TAP_DISTANCE_PX;
}

/** @param {MouseEvent} event */
function handleMouseDown(event) {
  // A mouse's click count follows the user's system settings.
  if (lastPointerDown?.pointerType === "mouse") isRepeat = event.detail > 1;
  // The default action would move the focus, open a select or move a slider. On text, it selects a word and is kept.
  if (isSuppressed() && previousPress.isControl) event.preventDefault();
}

/** The map acts on `pointerup` and not on `click`, so a repeated tap reaches it as `pointercancel`. @param {PointerEvent} event */
function handlePointerUp(event) {
  const isTap = lastPointerDown?.pointerId === event.pointerId && getDistance(event, lastPointerDown) < DRAG_DISTANCE_PX;
  lastTap = event;
  if (!isTap || !isSuppressed() || !isInside(event, "[role=application]")) return;
  cancelEvent(event);
  event.target?.dispatchEvent(new PointerEvent("pointercancel", event));
}

/** @param {MouseEvent} event */
function handleClick(event) {
  // A click from the keyboard or from a script has a click count of 0.
  if (event.detail > 0 && isSuppressed()) cancelEvent(event);
}

/** Enter and Space activate controls, and a digit gives an order. @param {KeyboardEvent} event */
function handleKeyDown(event) {
  if (!event.repeat) {
    keyTarget = event.target;
    isRepeat = false;
  } else if (/^(Enter| |\d)$/.test(event.key)) {
    const isTyping = isInside(event, event.key === "Enter" ? "textarea" : TEXT_FIELDS);
    const isScrolling = event.key === " " && !isInside(event, CONTROLS);
    if (event.target !== keyTarget || !(isTyping || isScrolling || isInside(event, ".repeatable"))) cancelEvent(event);
  }
}

addEventListener("pointerdown", handlePointerDown, true);
addEventListener("mousedown", handleMouseDown, true);
addEventListener("pointerup", handlePointerUp, true);
addEventListener("click", handleClick, true);
addEventListener("keydown", handleKeyDown, true);
