// The script of Node's worker threads.

import { parentPort } from "node:worker_threads";
import { serve } from "../engine/protocol.js";

parentPort?.on(
  "message",
  serve((reply, transfer) => parentPort?.postMessage(reply, transfer)),
);
