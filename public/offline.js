// Starts the service worker, and tells the reader what it has. It needs nothing of the app, so that a version that
// cannot start can still be replaced.
const root = document.documentElement;
const { version } = root.dataset;

/** @param {ServiceWorkerContainer} workers */
async function keepOffline(workers) {
  await workers.register("service-worker.js");
  const registration = await workers.ready;
  const greet = () => registration.active?.postMessage({ version });
  const noteWaiting = () => registration.waiting && offerReload(registration);
  const watchInstalling = () => registration.installing?.addEventListener("statechange", noteWaiting);

  workers.onmessage = ({ data: kept }) => {
    root.dataset.offline = "";
    if (kept !== version) offerReload(registration);
  };
  workers.addEventListener("controllerchange", greet);
  registration.addEventListener("updatefound", watchInstalling);
  document.addEventListener("visibilitychange", () => {
    // With no network there is no news, and that is no fault.
    if (!document.hidden) registration.update().catch(() => {});
  });
  greet();
  watchInstalling();
  noteWaiting();
}

/** @param {ServiceWorkerRegistration} registration */
function offerReload(registration) {
  if (document.querySelector(".notice--version")) return;
  const notice = Object.assign(document.createElement("aside"), { className: "notice notice--version", ariaLabel: "Version" });
  const words = Object.assign(document.createElement("p"), { role: "status" });
  const button = Object.assign(document.createElement("button"), { className: "btn", textContent: "Reload" });
  button.onclick = () => {
    const { waiting } = registration;
    if (!waiting) return location.reload();
    waiting.addEventListener("statechange", () => waiting.state === "activating" || location.reload());
    waiting.postMessage("take over");
  };
  notice.append(words, button);
  document.body.prepend(notice);
  words.textContent = "A new version of Bannerfall is ready. What you have saved stays.";
}

// Where a browser allows no service worker, the app works online as before.
addEventListener("load", () => keepOffline(navigator.serviceWorker).catch(() => {}));
