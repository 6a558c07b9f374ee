import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { serveSite } from "../../scripts/site.js";
import { expect, test } from "./fixtures.js";

for (const name of readdirSync("dist").filter((name) => name.endsWith(".html"))) {
  test(`the policy of ${name} blocks inline scripts and other origins`, async ({ browser, site }) => {
    // Not a watched context: the browser logs each refusal.
    const page = await browser.newPage();
    const elsewhere = await serveSite();
    await page.goto(name === "bannerfall.html" ? pathToFileURL(`dist/${name}`).href : site + name);
    await expect(page.getByRole("main")).toBeVisible();
    await page.evaluate((url) => {
      window.refused = [];
      addEventListener("securitypolicyviolation", (event) => window.refused.push(event.effectiveDirective));
      document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      document.body.insertAdjacentHTML("beforeend", `<img src="${url}favicon.svg" onerror="window.ran = true">`);
      fetch(url).catch(() => {});
    }, elsewhere.url);
    const refused = () => page.evaluate(() => window.refused.sort());
    await expect.poll(refused).toEqual(["connect-src", "img-src", "script-src-attr", "script-src-elem"]);
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    await page.close();
    elsewhere.close();
  });
}
