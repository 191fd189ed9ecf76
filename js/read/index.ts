// The public names of reading.

export type { Format, ReadOptions } from "../../pkg/types.js";
export { type Batch, type BatchOptions, type BatchSummary, scoreBatches } from "./batches.js";
export type { ByteSource } from "./bytes.js";
export type { Source } from "./file.js";
export { readTable } from "./table.js";
