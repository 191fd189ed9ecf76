// The types of serve.js, which the command bundles. It is JavaScript because it also runs before any build.

import type { Server } from "node:http";

export function serve(folders: string | string[], port?: number): Promise<{ server: Server; url: string }>;
