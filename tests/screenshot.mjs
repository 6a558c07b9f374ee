// Photographs the built site, light and dark, on a desktop and a phone.
//
//   node tests/screenshot.mjs [--out FOLDER] [--only desktop-light,phone-dark] [--full] [--click NAME]... [ADDRESS]
//
// ADDRESS is relative to the site. Each --click presses the button, link or label with that text first.
import { parseArgs } from "node:util";
import { chromium } from "@playwright/test";
import { executablePath } from "../scripts/chromium.js";
import { serveSite } from "../scripts/site.js";

const SCREENS = { desktop: { width: 1440, height: 900 }, phone: { width: 390, height: 844 } };
const SETTLING_MS = 800;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    out: { type: "string", default: "test-results/screenshots" },
    only: { type: "string", default: "desktop-light,desktop-dark,phone-light,phone-dark" },
    full: { type: "boolean", default: false },
    click: { type: "string", multiple: true, default: [] },
  },
});

const site = await serveSite();
const browser = await chromium.launch({ executablePath });
try {
  for (const shot of values.only.split(",")) {
    const [screen, colorScheme] = shot.split("-");
    const page = await browser.newPage({ viewport: SCREENS[screen], colorScheme, hasTouch: screen === "phone" });
    await page.goto(new URL(positionals[0] ?? "./", site.url).href);
    await page.locator("main").waitFor();
    for (const hasText of values.click) {
      await page.locator("button, a, label, summary").filter({ hasText, visible: true }).first().click();
    }
    await page.waitForTimeout(SETTLING_MS);
    const path = `${values.out}/${shot}.png`;
    await page.screenshot({ path, fullPage: values.full });
    await page.close();
    console.log(path);
  }
} finally {
  await browser.close();
  site.close();
}
