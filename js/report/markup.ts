// HTML as text, in which whatever is put in is escaped unless it is markup already.

/** Text that is known to be safe HTML. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = string | Markup | Part[];

function written(part: Part): string {
  if (Array.isArray(part)) return part.map(written).join("");
  if (part instanceof Markup) return part.text;
  return String(part).replace(/[&<>"']/g, (char) => `&#${char.charCodeAt(0)};`);
}

export function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.map((text, at) => text + written(parts[at] ?? "")).join(""));
}
