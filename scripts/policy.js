// The content security policies. They go in the pages, because a static host may not be able to send headers.
import { createHash } from "node:crypto";

/** A hash as policies and `fetch` take it. @param {string | Buffer} content */
export const hashOf = (content) => `sha256-${createHash("sha256").update(content).digest("base64")}`;

// Bars and charts are sized by style attributes, and a picture card is drawn from a data: address.
const EVERY_PAGE = ["default-src 'none'", "base-uri 'none'", "form-action 'none'", "style-src-attr 'unsafe-inline'"];

/** For the app: only its own files. */
export const SITE_POLICY = [
  ...EVERY_PAGE,
  "script-src 'self' 'wasm-unsafe-eval'",
  "img-src 'self' data:",
  ...["style", "connect", "worker", "frame", "manifest"].map((kind) => `${kind}-src 'self'`),
];

/**
 * For the signature calculator. In a sandboxed frame WebKit matches `'self'` to nothing, and the build does not know the
 * site's origin. So this policy allows any origin, and public/origin-policy.js adds a second one that allows only the site's.
 */
export const EMBED_POLICY = [
  ...EVERY_PAGE,
  "script-src http: https: 'wasm-unsafe-eval'",
  ...["style", "connect", "img"].map((kind) => `${kind}-src http: https:`),
];

/** For the single file: only this script and this stylesheet, and no network. @param {string} script @param {string} style */
export const singleFilePolicy = (script, style) => [
  ...EVERY_PAGE,
  `script-src '${hashOf(script)}' 'wasm-unsafe-eval'`,
  `style-src '${hashOf(style)}'`,
  "img-src data:",
  "connect-src data:",
  "worker-src blob:",
];

/** The page with a policy ahead of all that it loads. @param {string} page @param {string[]} policy */
export function withPolicy(page, policy) {
  const charset = '<meta charset="utf-8">';
  if (!page.includes(charset)) throw new Error(`A page needs ${charset}, for its policy to follow.`);
  return page.replace(charset, `$&\n    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`);
}
