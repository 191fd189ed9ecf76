// The script of the one-file page, which carries the WebAssembly module gzipped and in base64.

import { configure } from "../../js/index.js";
import "./hosted.js";

async function inlined(id: string): Promise<Uint8Array> {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

configure({ wasm: await inlined("propensity"), workbooksWasm: await inlined("workbooks") });
