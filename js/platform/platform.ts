// What differs between a browser and Node. The build puts one of the two behind "#platform".

import type { ModuleName } from "../engine/instance.js";
import type { Listener, Port } from "../engine/protocol.js";

export interface Platform {
  /** Where the module is, unless configured. */
  wasmUrl(name: ModuleName): URL;
  load(url: string | URL): Promise<Uint8Array>;
  /** Named ways to start a worker, in the order to try them. */
  workerWays(configured: string | URL | undefined): [name: string, open: (listener: Listener) => Port][];
  /** Whether a way that failed once will always fail, as under a security policy. */
  refusalsLast: boolean;
  cores(): number;
  /** Lets timers, events and painting happen. */
  nextTurn(): Promise<void>;
}
