// `propensity serve`: the page, to this machine only.

import { fileURLToPath } from "node:url";
import { serve as serveFolders } from "../../scripts/serve.js";
import { type Command, UsageError } from "./arguments.js";

export const serve: Command = {
  summary: "Serve the page on localhost, until interrupted.",
  operands: [],
  flags: { port: ["number", "Default: 8080, or any free port if that is taken. 0 is any free port"] },

  async run(given, terminal, { signal }) {
    const port = given.number("port");
    if (port !== undefined && !(Number.isInteger(port) && port >= 0 && port < 2 ** 16))
      throw new UsageError("--port takes a whole number from 0 to 65535.");
    // The page shares its worker and WebAssembly with the library, so the package holds them once.
    const folders = ["../site", "../browser"].map((path) => fileURLToPath(new URL(path, import.meta.url)));
    const { server, url } = await serveFolders(folders, port);
    signal?.addEventListener("abort", () => server.close().closeAllConnections());
    terminal.result({ url }, [`Propensity is at ${url}`]);
  },
};
