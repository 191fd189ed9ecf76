// Shares workers and memory among the calls in progress. A call waits its turn for its first instance and for the
// memory that its data needs. It never waits for a helper: without one, its first instance does the jobs.

import { platform } from "#platform";

/** The memory for all calls together. A call that needs more than this runs alone. */
export const BUDGET_BYTES = 1.5 * 2 ** 30;
/** Calls on the calling thread only take turns, so a few are enough to let a short one pass a long one. */
const MOST_LOCAL_CALLS = 4;
/** How often those who wait look whether the calls ahead of them are stalled. */
const STALL_MILLISECONDS = 50;

/** The most workers that are worth running at once. */
export const usefulWorkers = () => Math.min(platform.cores(), 16);

/** Where a call's first instance runs. Each has its own queue. */
export type Lane = "worker" | "local";

/** A call's wait for a place in its lane, and for `bytes` in all. */
interface Request {
  share: Share;
  bytes: number;
  grant(): void;
}

/** The calls that have a place. */
const holders = new Set<Share>();
/** Calls that have a place and want more memory come before those that want a place. */
const queues: Record<Lane | "memory", Set<Request>> = { memory: new Set(), worker: new Set(), local: new Set() };
let stallTimer: ReturnType<typeof setInterval> | undefined;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** What one call holds. */
export class Share {
  lane: Lane = "worker";
  bytes = 0;
  helpers = 0;
  request?: Request;

  /** `isWorking` says whether any of the call's instances is starting or has an operation in hand. */
  constructor(readonly isWorking: () => boolean) {}

  /** Waits until the call has a place and may use `bytes` in all. It never settles if the call ends first. */
  async claim(lane: Lane, bytes: number): Promise<void> {
    const hasPlace = holders.has(this);
    if (hasPlace && bytes <= this.bytes) return;
    if (!hasPlace) this.lane = lane;
    await new Promise<void>((grant) => {
      this.request = { share: this, bytes, grant };
      queues[hasPlace ? "memory" : lane].add(this.request);
      admit();
    });
  }

  /** Takes as many more helpers as other calls leave room for, up to `most` in all, and gives how many it has. */
  hire(most: number): number {
    if (this.helpers === most || queues.worker.size + queues.memory.size > 0) return this.helpers;
    const others = [...holders].filter((share) => share !== this);
    const busy = sum(others.map((share) => share.helpers || Number(share.lane === "worker" && share.isWorking())));
    const taken = sum(others.map(memoryOf));
    const affordable = taken > 0 && this.bytes > 0 ? Math.floor((BUDGET_BYTES - taken) / this.bytes) - 1 : most;
    const helpers = Math.min(most - busy, affordable);
    // One helper alone would only stand in for the first instance.
    if (helpers > Math.max(1, this.helpers)) this.helpers = helpers;
    return this.helpers;
  }

  /** Gives up all that the call holds or waits for. */
  release(): void {
    for (const queue of Object.values(queues)) queue.delete(this.request as Request);
    holders.delete(this);
    admit();
  }
}

/** Each helper has its own copy of the call's data. */
const memoryOf = ({ bytes, helpers }: Share) => bytes * (1 + helpers);

/** The calls that must make room before `request` can be granted. */
function inTheWay({ share, bytes }: Request): Share[] {
  const others = [...holders].filter((other) => other !== share);
  const neighbours = others.filter(({ lane }) => lane === share.lane);
  // Two more than the cores, so that a short call need not wait for long ones that fill them.
  const places = share.lane === "local" ? MOST_LOCAL_CALLS : usefulWorkers() + 2;
  if (!holders.has(share) && neighbours.length >= places) return neighbours;
  if (bytes === 0 || sum(others.map(memoryOf)) + bytes <= BUDGET_BYTES) return [];
  // Of calls that each wait for more memory, the first goes on.
  return others.filter((other) => other.bytes > 0 && !other.request);
}

function grant(queue: Set<Request>, request: Request): void {
  queue.delete(request);
  holders.add(Object.assign(request.share, { bytes: request.bytes, request: undefined }));
  request.grant();
}

/** Grants each queue's requests in order, as far as the first that does not fit. */
function admit(): void {
  for (const queue of Object.values(queues)) {
    for (const request of queue) {
      if (inTheWay(request).length > 0) break;
      grant(queue, request);
    }
  }
  if (Object.values(queues).some(({ size }) => size > 0)) {
    stallTimer ??= setInterval(passStalled, STALL_MILLISECONDS);
  } else {
    clearInterval(stallTimer);
    stallTimer = undefined;
  }
}

/** Calls that do no work may be waiting for the very call that waits for them, so it is let past. */
function passStalled(): void {
  for (const queue of Object.values(queues)) {
    const [first] = queue;
    if (first && !inTheWay(first).some((share) => share.isWorking() || share.request)) grant(queue, first);
  }
  admit();
}
