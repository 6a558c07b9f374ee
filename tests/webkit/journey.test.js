// The main story and the sandboxed calculator in WebKit, the engine of Safari. `./x webkit` runs this file.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { serveSite } from "../../scripts/site.js";
import { launchBrowser } from "./webdriver.js";

const POST = `Side: House Marrow
Edric Marrow - Master Battle (400 Knights, 600 Men-at-Arms)
Vs.
Side: House Tarn
Ysa Tarn - Master Battle (900 Knights)`;

const site = await serveSite();
after(site.close);

const selectButton = (label) => `//button[normalize-space()="${label}"]`;

/** Serves a forum thread on another origin, with `url` in a sandboxed frame, and returns the thread's address. */
async function serveThread(context, url) {
  const sandbox = "allow-scripts allow-popups allow-popups-to-escape-sandbox";
  const thread = `<!doctype html><title>A thread</title><iframe src="${url}" width="600" height="150" sandbox="${sandbox}"></iframe>`;
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(thread));
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

test("a post is pasted, resolved, saved and shared, and its link replays in another browser", async (context) => {
  const browser = await launchBrowser(context);
  await browser.navigate(site.url);
  await browser.replaceText(".post textarea", POST);
  await browser.waitForText(".hosts", /900 knights/);
  await browser.waitForText(".odds[aria-busy=false] .side-a", /\d%/);
  await browser.click(selectButton("Resolve battle"));
  const verdict = await browser.waitForText(".verdict h2", /^Victory for/);
  const chronicle = await browser.waitForText(".chronicle[aria-busy=false]", /Marrow/);
  await browser.click(selectButton("Share"));
  const link = await browser.waitForText("[aria-label='Link to this battle']", /#\w+$/, "value");
  await browser.reload();
  assert.equal(await browser.waitForText(".verdict h2", /./), verdict);

  const reader = await launchBrowser(context);
  await reader.navigate(link);
  assert.equal(await reader.waitForText(".verdict h2", /./), verdict);
  assert.equal(await reader.waitForText(".chronicle[aria-busy=false]", /Marrow/), chronicle);
});

test("a posted signature loads in a sandboxed frame, with its styles, odds and roll", async (context) => {
  const [signature] = JSON.parse(readFileSync("tests/frozen/1/signatures/pages.json", "utf8"));
  const browser = await launchBrowser(context);
  await browser.navigate(await serveThread(context, site.url + signature.address));
  await browser.enterFrame("iframe");
  assert.equal(await browser.evaluate(() => window.origin), "null");
  await browser.waitForText("#chance-0", /\d%/);
  assert.equal(await browser.evaluate(() => getComputedStyle(document.querySelector("main")).display), "grid");
  await browser.waitForText("#name-0", /Marrow/);
  await browser.click("#roll");
  await browser.waitForText("#last", /^Last roll: .*(won|Drawn)/);
});

test("the sandboxed calculator runs no inline script and requests no other origin", async (context) => {
  const otherSite = await serveSite();
  context.after(otherSite.close);
  const browser = await launchBrowser(context);
  await browser.navigate(await serveThread(context, `${site.url}embed.html`));
  await browser.enterFrame("iframe");
  await browser.waitForText("#chance-0", /\d%/);
  const outcomes = await browser.evaluate(
    async (...siteUrls) => {
      document.head.append(Object.assign(document.createElement("script"), { text: "window.hasRun = true" }));
      const loadScript = (url) =>
        new Promise((onload, onerror) => {
          document.head.append(Object.assign(document.createElement("script"), { type: "module", src: `${url}focus.js`, onload, onerror }));
        });
      const results = await Promise.allSettled(siteUrls.flatMap((url) => [fetch(`${url}favicon.svg`), loadScript(url)]));
      return { hasRun: "hasRun" in window, statuses: results.map(({ status }) => status) };
    },
    site.url,
    otherSite.url,
  );
  assert.deepEqual(outcomes, { hasRun: false, statuses: ["fulfilled", "fulfilled", "rejected", "rejected"] });
});
