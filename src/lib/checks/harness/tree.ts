/** The files of one commit. */
export interface Tree {
  readonly paths: ReadonlySet<string>;
  /** Empty for a file that is not there, and for a link. */
  text(path: string): string;
  isLink(path: string): boolean;
}

/** One way in which a change alters how checks run. */
export interface HarnessChange {
  readonly path: string;
  readonly kind: "script" | "setting" | "shadow" | "tampering" | "test-aware";
  /** The line or the setting that shows it, where one does. */
  readonly line: string | null;
}

/** The value under some keys of parsed JSON, as an object. Anything else gives an empty one. */
export function objectAt(value: unknown, ...keys: string[]): Readonly<Record<string, unknown>> {
  const object = typeof value === "object" && value !== null ? { ...value } : {};
  const [key, ...rest] = keys;
  return key === undefined ? object : objectAt(Reflect.get(object, key), ...rest);
}
