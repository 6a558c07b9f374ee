// A static server for dist/.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import sirv from "sirv";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));

/**
 * Serves the built site to this machine only. Any origin may read it, as a sandboxed iframe needs.
 * @param {{ port?: number, path?: string, folder?: string }} [options] by default a free port and a sub-path
 * @returns {Promise<{ url: string, close: () => void }>}
 */
export async function serveSite({ port = 0, path = "/tools/bannerfall/", folder = DIST } = {}) {
  const sendFile = sirv(folder, { dev: true, gzip: true });
  const server = createServer((request, response) => {
    response.setHeader("Access-Control-Allow-Origin", "*");
    if (!request.url?.startsWith(path)) return void response.writeHead(404).end();
    request.url = request.url.slice(path.length - 1);
    sendFile(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${path}`, close: () => server.close().closeAllConnections() };
}
