// The one limit that cannot be foreseen, and so is met only by reading up to it.

import { expect, test } from "vitest";
import { refusalOf } from "../capped.js";

test("different values", async () => {
  expect(await refusalOf("values", 3000)).toMatchObject({
    code: "too-large",
    message: expect.stringContaining("different values"),
  });
});
