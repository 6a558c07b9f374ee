// In the single file, these take the place of the browser's `fetch` and `Worker`. They give what the build packed.

/** @type {{ files: Record<string, string>, worker: string }} Gzipped files in base64 by path, and the odds worker's code. */
// @ts-expect-error: the build defines it.
const packed = PACKED; // eslint-disable-line no-undef

/** @param {string | URL} address */
export async function fetch(address) {
  const path = Object.keys(packed.files).find((path) => `/${address}`.endsWith(`/${path}`));
  if (!path) throw new Error(`${address} is not in this file.`);
  const { body } = await globalThis.fetch(`data:;base64,${packed.files[path]}`);
  const headers = { "Content-Type": path.endsWith(".wasm") ? "application/wasm" : "text/plain" };
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** @type {string | undefined} */
let source;

/** Starts an odds worker, the only kind that the app has. */
export function Worker() {
  source ??= URL.createObjectURL(new Blob([packed.worker], { type: "text/javascript" }));
  return new globalThis.Worker(source);
}
