// Serves folders to this machine only.

import { once } from "node:events";
import { existsSync } from "node:fs";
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

const USUAL_PORT = 8080;

/**
 * Starts the server and gives it with its address. A file comes from the first of `folders` that has it.
 * Port 0 is any free one; with no `port`, it is the usual one if that is free.
 */
export async function serve(folders, port) {
  if (port === undefined) return serve(folders, USUAL_PORT).catch(() => serve(folders, 0));
  const server = createServer(async (request, response) => {
    try {
      const asked = decodeURIComponent(request.url.split("?")[0]).replaceAll("\\", "/");
      // Normalising an absolute path drops every ".." that would leave the folder.
      const path = posix.normalize(`/${asked}`).replace(/\/$/, "/index.html");
      const body = await readFile(
        [folders]
          .flat()
          .map((folder) => join(folder, path))
          .find(existsSync),
      );
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://localhost:${server.address().port}/` };
}
