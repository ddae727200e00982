import { type Fields, isFields } from "./json.js";

export function parseRecord(source: string): Fields | null {
  try {
    const value: unknown = JSON.parse(source);
    return isFields(value) ? value : null;
  } catch {
    return null;
  }
}

function isEscaped(source: string, index: number): boolean {
  let start = index;
  while (source[start - 1] === "\\") start--;
  return (index - start) % 2 === 1;
}

/** Where the object that has one brace at `from` has its other, walking by `step`; else -1. */
function otherBrace(source: string, from: number, step: 1 | -1): number {
  let depth = 0;
  let inString = false;
  for (let index = from; index >= 0 && index < source.length; index += step) {
    const char = source[index];
    if (char === '"' && !isEscaped(source, index)) inString = !inString;
    else if (!inString && (char === "{" || char === "}")) {
      depth += char === "{" ? step : -step;
      if (depth === 0) return index;
    }
  }
  return -1;
}

export interface Salvaged {
  readonly records: readonly Fields[];
  /** Some of the line could not be read. */
  readonly lost: boolean;
}

/** Takes whole records off both ends, since a record that was cut hides where the next begins. */
function fromBothEnds(piece: string): Salvaged {
  const head: Fields[] = [];
  const tail: Fields[] = [];
  let rest = piece.trim();
  while (rest.startsWith("{")) {
    const end = otherBrace(rest, 0, 1) + 1;
    const record = parseRecord(rest.slice(0, end));
    if (!record) break;
    head.push(record);
    rest = rest.slice(end).trimStart();
  }
  while (rest.endsWith("}")) {
    const start = otherBrace(rest, rest.length - 1, -1);
    const record = start < 0 ? null : parseRecord(rest.slice(start));
    // A cut record can end with one of its own inner objects, which is no record.
    if (!record || !("sessionId" in record || "uuid" in record || "payload" in record)) break;
    tail.push(record);
    rest = rest.slice(0, start).trimEnd();
  }
  return { records: head.concat(tail.reverse()), lost: rest !== "" };
}

/** The whole records in a line that is not one JSON object: NUL runs, glued or cut records. */
export function salvage(line: string): Salvaged {
  const pieces = line.split(/\0+/).map(fromBothEnds);
  return {
    records: pieces.flatMap((piece) => piece.records),
    lost: pieces.length > 1 || pieces.some((piece) => piece.lost),
  };
}
