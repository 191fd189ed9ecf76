import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { hasData } from "./tests/data.js";
import { NoSkips } from "./tests/no-skips.js";

export default defineConfig({
  test: {
    // For the tests that import from js/ itself.
    alias: { "#platform": fileURLToPath(new URL("js/platform/node.ts", import.meta.url)) },
    ...(process.env.CI && hasData && { reporters: ["default", new NoSkips()] }),
    include: ["tests/**/*.test.js"],
    exclude: ["tests/slow/**", "**/node_modules/**"],
    // The tests use the built package as Node itself loads it.
    server: { deps: { external: [/\/dist\//] } },
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
