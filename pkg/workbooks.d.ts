export function bind(): typeof import("./workbooks-types.js");
