// How the modules' memory grows. Each growth costs V8 a full garbage collection.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

test.each(["propensity", "workbooks"])("%s grows in few steps, and leaves little spare", async (name) => {
  const { bind } = await import(`../../pkg/${name}.js`);
  const module = readFileSync(new URL(`../../pkg/${name}.wasm`, import.meta.url));
  const { memory, __wbindgen_malloc: allocate } = bind().initSync({ module });
  const [blocks, bytes, sizes] = [[], 40_000, new Set()];
  for (let at = 0; at < 2500; at++) {
    blocks.push(allocate(bytes, 1));
    sizes.add(memory.buffer.byteLength);
  }
  // A page at a time would be 1,500 steps.
  expect(sizes.size).toBeLessThan(60);
  expect(memory.buffer.byteLength).toBeLessThan(1.2 * blocks.length * bytes);
  blocks.sort((a, b) => a - b);
  expect(blocks.filter((start, at) => start + bytes > (blocks[at + 1] ?? memory.buffer.byteLength))).toEqual([]);
});
