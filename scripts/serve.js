// Serves dist/ until it is stopped.
import { serveSite } from "./site.js";

const { url } = await serveSite({ port: Number(process.env.PORT ?? 8080), path: "/" });
console.log(`\nBannerfall is at ${url} (Ctrl-C stops it)`);
