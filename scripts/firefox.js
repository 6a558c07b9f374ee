// Finds a Firefox for Playwright, which drives it over WebDriver BiDi. Run as a program, it fails if there is none.
// Playwright is held at 1.64 for this: later ones begin with a command that Firefox 157 does not know.
import { onPath } from "./chromium.js";

const executablePath = onPath(["firefox", "firefox-esr"]);

/** What a Playwright project needs to run in it. */
export const firefox = {
  browserName: /** @type {const} */ ("firefox"),
  channel: "moz-firefox",
  launchOptions: {
    executablePath,
    // Firefox is to call nobody of its own accord. The site is at a bare address, so no name need ever be looked up.
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "app.normandy.enabled": false,
      "browser.region.network.url": "",
      "dom.push.connection.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "services.settings.server": "data:,#remote-settings-dummy/v1",
    },
    // Without this, a release build ignores the last of those.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  },
};

if (import.meta.main && !executablePath) process.exitCode = 1;
