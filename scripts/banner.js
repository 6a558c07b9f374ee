// Renders public/banner.png, the picture for signatures that need no upload: node scripts/banner.js
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { executablePath } from "./chromium.js";

/** @param {string} path */
const inPublic = (path) => fileURLToPath(new URL(`../public/${path}`, import.meta.url));
const styles = ["tokens", "base"].map((name) => readFileSync(inPublic(`styles/${name}.css`), "utf8")).join("");

const BANNER = `<!doctype html>
<style>
  ${styles}
  body { display: grid; grid-template-columns: auto 1fr; align-items: center; gap: 26px; height: 64px; min-height: 0; padding: 0 20px;
    border: 1px solid var(--edge); background: var(--sheet); }
  .wordmark { gap: 11px; font-size: 20px; }
  .wordmark svg { width: 27px; height: 36px; }
  .gloss { margin-bottom: 6px; color: var(--ink); font-size: 15px; text-align: center; }
  .shares { display: flex; gap: 2px; height: 11px; }
  .shares * { background: var(--side-fill, var(--draw)); }
</style>
<p class="wordmark"><svg viewBox="0 0 18 24"><path fill-rule="evenodd" d="M0 0H18V2H0ZM2 3.5H16V24L9 18 2 24ZM2 8 16 15V12L2 5Z"/></svg>Bannerfall</p>
<div>
  <p class="gloss">Paste the armies. See the odds. Fight it out.</p>
  <p class="shares"><i class="side-a" style="flex: 58"></i><i style="flex: 4"></i><i class="side-b" style="flex: 38"></i></p>
</div>`;

const browser = await chromium.launch({ executablePath, args: ["--disable-lcd-text"] });
const page = await browser.newPage({ viewport: { width: 600, height: 64 }, colorScheme: "light" });
await page.setContent(BANNER);
await page.screenshot({ path: inPublic("banner.png") });
await browser.close();
