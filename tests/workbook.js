// Writes and opens plain .xlsx files, with none of the project's code.

import { crc32, inflateRawSync } from "node:zlib";

const SCHEMAS = "http://schemas.openxmlformats.org";
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;

/** A workbook with these sheets, each an array of rows of texts and numbers. A filter hides those that `isHidden`. */
export function workbookOf(sheets, isHidden) {
  const each = (write) => Object.keys(sheets).map((name, at) => write(at + 1, name));
  const links = (items) => `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${items}</Relationships>`;
  const link = (id, kind, target) => `<Relationship Id="r${id}" Type="${RELATIONS}/${kind}" Target="${target}"/>`;
  const cell = (value) =>
    typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const row = (cells) => `<row${isHidden?.(cells) ? ' hidden="1"' : ""}>${cells.map(cell).join("")}</row>`;
  const filter = (name) => (isHidden ? `<autoFilter ref="A1:A${sheets[name].length}"/>` : "");
  const names = each((id, name) => `<sheet name="${name}" sheetId="${id}" r:id="r${id}"/>`).join("");
  return zip([
    ["_rels/.rels", links(link(1, "officeDocument", "xl/workbook.xml"))],
    ["xl/workbook.xml", `<workbook xmlns:r="${RELATIONS}"><sheets>${names}</sheets></workbook>`],
    ["xl/_rels/workbook.xml.rels", links(each((id) => link(id, "worksheet", `worksheets/sheet${id}.xml`)).join(""))],
    ...each((id, name) => [
      `xl/worksheets/sheet${id}.xml`,
      `<worksheet><sheetData>${sheets[name].map(row).join("")}</sheetData>${filter(name)}</worksheet>`,
    ]),
  ]);
}

const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
const shorts = (...numbers) => Buffer.from(Uint16Array.from(numbers).buffer);

function zip(parts) {
  const files = [];
  const directory = [];
  for (const [name, text] of parts) {
    const content = Buffer.from(text);
    const shared = [
      shorts(20, 0, 0, 0, 33),
      words(crc32(content), content.length, content.length),
      shorts(name.length, 0),
    ];
    const offset = Buffer.concat(files).length;
    files.push(words(0x04034b50), ...shared, Buffer.from(name), content);
    directory.push(words(0x02014b50), shorts(20), ...shared, shorts(0, 0, 0), words(0, offset), Buffer.from(name));
  }
  const sizes = words(Buffer.concat(directory).length, Buffer.concat(files).length);
  return Buffer.concat([
    ...files,
    ...directory,
    words(0x06054b50),
    shorts(0, 0, parts.length, parts.length),
    sizes,
    shorts(0),
  ]);
}

/** The text of the part `name` of a compressed workbook. */
export function partOf(workbook, name) {
  const bytes = Buffer.from(workbook);
  const entry = bytes.lastIndexOf(name) - 46;
  const local = bytes.readUInt32LE(entry + 42);
  const start = local + 30 + name.length + bytes.readUInt16LE(local + 28);
  return String(inflateRawSync(bytes.subarray(start, start + bytes.readUInt32LE(entry + 20))));
}
