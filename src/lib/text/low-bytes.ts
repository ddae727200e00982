const shared = Buffer.allocUnsafe(64 * 1024);

/**
 * The low byte of each character, valid until the next call. A loop reads these several times faster
 * than a string. ASCII stays as it is, but another character can pass for it.
 */
export function lowBytesOf(text: string): Uint8Array {
  const bytes = text.length <= shared.length ? shared : Buffer.allocUnsafe(text.length);
  bytes.write(text, "latin1");
  return bytes;
}
