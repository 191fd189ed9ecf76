// The script of a browser's worker.

import { serve } from "../engine/protocol.js";

const handle = serve((reply, transfer) => postMessage(reply, { transfer }));
addEventListener("message", (event) => handle(event.data));
