// Serves a folder to this machine only.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

const TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Starts the server, on any free port if `port` is 0, and gives it with its address. */
export async function serve(folder, port) {
  const server = createServer(async (request, response) => {
    try {
      const asked = decodeURIComponent(request.url.split("?")[0]).replaceAll("\\", "/");
      // Normalising an absolute path drops every ".." that would leave the folder.
      const path = posix.normalize(`/${asked}`).replace(/\/$/, "/index.html");
      const body = await readFile(join(folder, path));
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://localhost:${server.address().port}/` };
}
