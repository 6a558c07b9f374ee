// A minimal WebDriver client for WebKitGTK, which Playwright cannot drive. It needs a display: use `xvfb-run`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** The key of an element reference in the WebDriver protocol. */
const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";
const TIMEOUT_MS = 120_000;
const POLL_INTERVAL_MS = 100;

/** Calls `attempt` until it does not throw, and returns its result. After `TIMEOUT_MS`, rethrows its last error. */
export async function retry(attempt) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(POLL_INTERVAL_MS);
    }
  }
}

async function findFreePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function sendRequest(method, url, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message} (${method} ${url} ${JSON.stringify(body)})`);
  return value;
}

/** Starts a browser with empty storage, which is closed when the test `context` ends. */
export async function launchBrowser(context) {
  const port = await findFreePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { stdio: "ignore" });
  await once(driver, "spawn");
  let sessionUrl = null;
  context.after(async () => {
    try {
      if (sessionUrl) await sendRequest("DELETE", sessionUrl);
    } finally {
      driver.kill();
    }
  });
  const driverUrl = `http://127.0.0.1:${port}`;
  await retry(() => sendRequest("GET", `${driverUrl}/status`));
  const { sessionId } = await sendRequest("POST", `${driverUrl}/session`, { capabilities: {} });
  sessionUrl = `${driverUrl}/session/${sessionId}`;

  const post = (path, body = {}) => sendRequest("POST", sessionUrl + path, body);
  /** A selector that starts with `//` is XPath, and any other is CSS. */
  const findElement = (selector) => post("/element", { using: selector.startsWith("//") ? "xpath" : "css selector", value: selector });
  const getElementPath = async (selector) => `/element/${(await findElement(selector))[ELEMENT_KEY]}`;
  const evaluate = (callback, ...args) => post("/execute/sync", { script: `return (${callback})(...arguments)`, args });
  await post("/window/rect", { width: 1280, height: 900 });
  return {
    evaluate,
    navigate: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    enterFrame: async (selector) => post("/frame", { id: await findElement(selector) }),
    click: (selector) => retry(async () => post(`${await getElementPath(selector)}/click`)),
    /** Replaces the text of a field in one edit, as a paste does. */
    replaceText: (selector, text) =>
      retry(async () => {
        await evaluate((field) => (field.focus(), field.select()), await findElement(selector));
        await evaluate((text) => document.execCommand("insertText", false, text), text);
      }),
    /** Waits until the `property` of an element matches `pattern`, and returns it. */
    waitForText: (selector, pattern, property = "textContent") =>
      retry(async () => {
        const actual = await evaluate((element, property) => element[property], await findElement(selector), property);
        if (!pattern.test(actual)) throw new Error(`${property} of ${selector} is ${JSON.stringify(actual)}; expected ${pattern}`);
        return actual;
      }),
  };
}
