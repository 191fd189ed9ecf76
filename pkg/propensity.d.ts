export function bind(): typeof import("./types.js");
