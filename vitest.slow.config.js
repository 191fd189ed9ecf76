import { defineConfig } from "vitest/config";
import usual from "./vitest.config.js";

export default defineConfig({
  test: {
    ...usual.test,
    include: ["tests/slow/**/*.test.js"],
    exclude: ["**/node_modules/**"],
    testTimeout: 900_000,
    hookTimeout: 1_800_000,
    maxWorkers: 1,
  },
});
