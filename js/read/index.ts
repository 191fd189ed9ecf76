// The public names of reading.

export type { Format, ReadOptions } from "../../pkg/types.js";
export { readTable, type Source } from "./table.js";
