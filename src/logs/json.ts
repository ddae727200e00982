/** Logs are read without a schema, which would be too slow, so every field goes through these. */
export type Fields = Readonly<Record<string, unknown>>;

const NO_FIELDS: Fields = {};

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function fields(value: unknown): Fields {
  return isFields(value) ? value : NO_FIELDS;
}

export function text(value: unknown): string {
  return typeof value === "string" ? value : "";
}

export function count(value: unknown): number {
  return typeof value === "number" && value > 0 && Number.isFinite(value) ? value : 0;
}

export function list(value: unknown): readonly Fields[] {
  return Array.isArray(value) ? value.filter(isFields) : [];
}

/** Message content, which is a string or a list of blocks, as blocks. */
export function blocks(content: unknown): readonly Fields[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : list(content);
}

export function textOf(content: unknown): string {
  if (typeof content === "string") return content;
  return list(content)
    .filter((block) => block.type === "text")
    .map((block) => text(block.text))
    .join("\n");
}

/** The text between the first `<name>` and the next `</name>`. */
export function tagged(source: string, name: string): string {
  const open = source.indexOf(`<${name}>`);
  if (open < 0) return "";
  const close = source.indexOf(`</${name}>`, open);
  return source.slice(open + name.length + 2, close < 0 ? undefined : close).trim();
}
