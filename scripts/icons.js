// Renders the icons of the installed app from public/favicon.svg: node scripts/icons.js
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { executablePath } from "./chromium.js";

// The margin keeps the banner whole when a phone cuts the icon to a circle.
const STYLE = "body { margin: 0; background: #211f1b } svg { display: block; width: 76vw; padding: 12vw }";

const browser = await chromium.launch({ executablePath });
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<style>${STYLE}</style>${readFileSync("public/favicon.svg", "utf8")}`);
  await page.screenshot({ path: `public/icon-${size}.png` });
}
await browser.close();
