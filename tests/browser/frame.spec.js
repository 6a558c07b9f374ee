import { expect, expectAccessible, test } from "./fixtures.js";

for (const colorScheme of ["light", "dark"]) {
  test(`the app starts under a sub-path, and is accessible in the ${colorScheme} scheme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("./");
    await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
    await expect(page.getByRole("banner").getByRole("link", { name: "Bannerfall" })).toBeVisible();
    await expect(page.getByRole("contentinfo")).toContainText("unofficial fan tool");
    await expect(page.locator("script:not([src])")).toHaveCount(0);
    await expectAccessible(page);
  });
}

test("the package finds its own WebAssembly in a page and in a worker", async ({ page, site }) => {
  await page.goto("./");
  const body = `import init from "./api/index.js"; postMessage("memory" in await init());`;
  await page.route("**/worker.js", (route) => route.fulfill({ body, contentType: "text/javascript" }));
  const started = await page.evaluate(async (url) => {
    const inPage = await (await import(url)).default();
    const worker = new Worker("worker.js", { type: "module" });
    return ["memory" in inPage, await new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)))];
  }, `${site}api/index.js`);
  expect(started).toEqual([true, true]);
});
