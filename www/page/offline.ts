// The script of the one-file page, which carries the WebAssembly module gzipped and in base64.

import { configure } from "../../js/index.js";
import "./hosted.js";

const text = atob(document.getElementById("wasm")?.textContent ?? "");
const packed = new Uint8Array(text.length);
for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
configure({ wasm: new Uint8Array(await new Response(unpacked).arrayBuffer()) });
