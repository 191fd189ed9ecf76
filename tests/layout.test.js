// The shape of the code: modules import only from those above them, and no files import each other in a ring.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { root } from "../scripts/shell.js";

const filesIn = (folder, extension) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((path) => path.endsWith(extension))
    .map((path) => join(folder, path));
const textOf = (path) => readFileSync(join(root, path), "utf8");
const codeOf = (path) =>
  textOf(path)
    .split("#[cfg(test)]\nmod tests {")[0]
    .replace(/\/\/.*/g, "");

/** Each path that a Rust file names, with `a::{b, c::d}` written out. */
function pathsIn(code, start) {
  const paths = [];
  for (const { index } of code.matchAll(start)) {
    const open = [[]];
    let current = [];
    for (const [token] of code.slice(index, index + 2000).matchAll(/\w+|::|\S/g)) {
      if (token === "{" && code.slice(0, index).endsWith("use ")) open.push(current);
      else if (token === "}" && open.length > 1) paths.push(current) && open.pop();
      else if (token === "," && open.length > 1) {
        paths.push(current);
        current = open.at(-1);
      } else if (/^\w/.test(token)) current = [...current, token];
      else if (token !== "::") break;
    }
    paths.push(current);
  }
  return paths;
}

const fileOf = (module) =>
  [`${join("src", ...module)}.rs`, join("src", ...module, "mod.rs")].find((path) => existsSync(join(root, path)));
const moduleOf = (file) => relative("src", file.replace(/(.mod)?\.rs$/, "")).split(/[\\/]/);

/** The file that defines what `path` names from `module`, following `pub use`. */
function definition(module, [name, ...rest]) {
  if (name === "crate") return definition([], rest);
  if (name === "super") return definition(module.slice(0, -1), rest);
  if (name === "self") return definition(module, rest);
  if (name === undefined) return fileOf(module);
  if (fileOf([...module, name])) return definition([...module, name], rest);
  const file = fileOf(module);
  const passedOn = file && pathsIn(codeOf(file), /(?<=\buse )\w/g).find((path) => path.at(-1) === name);
  return passedOn && (fileOf([...module, passedOn[0]]) || ["self", "super", "crate"].includes(passedOn[0]))
    ? definition(module, passedOn)
    : file;
}

function rustImports(file) {
  const code = codeOf(file);
  // A module's own file lists its parts. It depends on those that it uses beyond passing them on.
  const used = code.replace(/\bpub(\(\w+\))? use [^;]*;|\bmod \w+;/g, "");
  const passedOn = pathsIn(code, /(?<=\bpub(\(\w+\))? use )\w/g).filter((path) =>
    new RegExp(`\\b${path.at(-1)}\\b`).test(used),
  );
  const named = pathsIn(used, /(?<![:$])\b(crate|super|self)::|(?<=\buse )(?=[a-z])/g).filter(
    ([first]) => ["crate", "super", "self"].includes(first) || fileOf([...moduleOf(file), first]),
  );
  return [...named, ...passedOn].map((path) => definition(moduleOf(file), path)).filter(Boolean);
}

/** Imports of types alone leave nothing at run time, and may go round. */
const scriptImports = (file) =>
  [...textOf(file).matchAll(/^(?:import|export) (?!type )[^;]*?from "(\.[^"]+)\.js";/gm)].map(([, path]) =>
    join(dirname(file), `${path}.ts`),
  );

/** One ring through each knot of files, as text. */
function rings(files, importsOf) {
  const imports = new Map(files.map((file) => [file, new Set(importsOf(file))]));
  const [found, done] = [[], new Set()];
  const visit = (file, trail) => {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    if (trail.includes(file) || done.has(file)) return;
    for (const next of imports.get(file) ?? []) if (next !== file) visit(next, [...trail, file]);
    done.add(file);
  };
  for (const file of files) visit(file, []);
  return found;
}

const rust = filesIn("src", ".rs").filter((file) => !/(lib|tests)\.rs$/.test(file));

test("a ring is found where there is one", () => {
  expect(rings(["a", "b", "c"], (file) => ({ a: ["b"], b: ["c"], c: ["b"] })[file])).toEqual(["b > c > b"]);
  expect(rustImports(join("src", "model", "blend.rs"))).toContain(join("src", "learners", "fitted.rs"));
});

test("a Rust module imports only from those listed before it", () => {
  const order = [...textOf("src/lib.rs").matchAll(/mod (\w+);/g)].map(([, name]) => name);
  const place = (file) => order.indexOf(moduleOf(file)[0]);
  const upward = rust.flatMap((file) =>
    rustImports(file)
      .filter((other) => place(other) > place(file))
      .map((other) => `${file} > ${other}`),
  );
  expect(upward).toEqual([]);
});

test("no Rust files import each other in a ring", () => {
  expect(rings(rust, rustImports)).toEqual([]);
});

test("no TypeScript files import each other in a ring", () => {
  expect(rings([...filesIn("js", ".ts"), ...filesIn("www", ".ts")], scriptImports)).toEqual([]);
});
