// What the page does when the program fails. It is a script of its own, so it works when the WebAssembly is dead.

/** A panic, or any other trap such as a lack of memory; and a full stack, in Chromium and Safari and in Firefox. */
const FATAL = ["RuntimeError", "RangeError", "InternalError"];
/** How the app's keys begin, and those of its vault, which never goes into a file. */
const [PREFIX, VAULT] = ["bannerfall:", "bannerfall:vault:"];

/** What the app has been unable to store: each key and its text. @returns {string[][]} */
const unsaved = () => JSON.parse(Reflect.get(window, "bannerfallUnsaved") ?? "[]");

/** Each key and its text, without reading any of them. */
function stored() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX) && !key.startsWith(VAULT));
    return ours.map(([key, text]) => [key.slice(PREFIX.length), text]);
  } catch {
    // Storage is blocked, so all that there is was unsaved.
    return [];
  }
}

function backup() {
  const file = { format: 2, battles: [], stored: [...stored(), ...unsaved()] };
  return new Blob([JSON.stringify(file, null, 2)], { type: "application/json" });
}

/** @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {unknown} error */
function apologize(error) {
  if (!(error instanceof Error && FATAL.includes(error.name)) || document.querySelector(".crash")) return;
  const kept = unsaved().length ? "Your latest changes were not saved, and only the backup has them." : "What was saved is still in this browser.";
  const download = { className: "btn btn--primary", href: URL.createObjectURL(backup()), download: "bannerfall-backup.json" };
  const ways = [
    element("a", download, "Download a backup"),
    element("a", { className: "btn", href: location.href.split("#")[0] }, "Start again"),
  ];
  const news = [element("h1", {}, "Bannerfall has stopped"), element("p", {}, `This is a fault in the program. ${kept}`)];
  document.body.replaceChildren(
    element(
      "main",
      { className: "crash" },
      element("div", { role: "alert" }, ...news),
      element("pre", { className: "code" }, error.message),
      element("p", { className: "row" }, ...ways),
    ),
  );
  ways[0].focus();
}

addEventListener("error", (event) => apologize(event.error));
addEventListener("unhandledrejection", (event) => apologize(event.reason));
