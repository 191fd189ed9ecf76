// Input past a limit is refused before the time and memory are spent.

import { expect, test } from "vitest";
import { refusalOf } from "../capped.js";

test.each([
  ["file", "too-large", "bytes in a file"],
  ["workbook", "too-large", "bytes in a workbook"],
  ["rows", "too-large", "rows"],
  ["columns", "too-large", "columns"],
  ["line", "too-large", "bytes in one row"],
  ["quote", "unending-row", "quot"],
  ["model", "too-large", "bytes in a model file"],
  ["steps", "too-large", "steps"],
  ["cells", "too-large", "cells"],
  ["unpacked", "too-large", "once unpacked"],
  ["gzip", "too-large", "unpacked bytes for each byte"],
  ["gzipped ones", "too-large", "bytes in a file"],
  ["gzipped cells", "too-large", "cells"],
  ["gzipped line", "too-large", "bytes in one row"],
  ["sparse", "too-large", "cells in an .xls"],
  ["forest", "too-large", "nodes"],
  ["boosting", "too-large", "nodes"],
  ["matrix", "too-large", "encoded cells"],
  ["reasons", "too-large", "reasons"],
  ["sheet", "too-large", "rows in an Excel sheet"],
  ["training", "too-much-work", "sample of up to"],
  ["neighbours", "learner-too-large", "knn"],
  ["trees", "invalid-option", "trees"],
])("%s", async (input, code, cause) => {
  const found = await refusalOf(input, 256);
  expect(found).toMatchObject({ code, message: expect.stringContaining(cause) });
  expect(found.megabytes).toBeLessThan(500);
});
