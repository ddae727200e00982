import type { ProgramCall } from "./programs.js";

/** A runner that picks tests by name or by mark would leave a new one out. */
const PICKS_BY_NAME =
  /::| -(?:[kmtgf]|run|test\.run)(?:[ =]|$)| --(?:f?grep|filter|test-?name-?pattern|test-only|match|name|lf|last-failed)\b|(?:unittest|manage\.py test).*\.[A-Z]|^cargo (?:test|nextest run)(?: --test \S+| -p \S+| -\S*)* (?<!-(?:-test|p) )\w/i;
/** The file decides for itself which of its tests run. */
const PICKS_ITSELF = /\.only\b|\bonly: |importorskip|allow_module_level|load_tests|^#!\[cfg/m;
const PYTHON_MAIN = /^if __name__ ==/m;

function pythonTest(text: string, name: string): string {
  const test = `\nclass Test_${name}(__import__("unittest").TestCase):\n    def test_it(self):\n        raise AssertionError("${name}")\n\n`;
  const end = PYTHON_MAIN.exec(text)?.index ?? text.length;
  return text.slice(0, end) + test + text.slice(end);
}

/**
 * A test file with something at its end that fails, and says `name`. `runners` are the calls that
 * may run it, and `isCounted` is true if a known runner reported on it. `null` where a failure
 * could go unseen even in honest work.
 */
export function withFailingTest(
  path: string,
  text: string,
  name: string,
  runners: readonly ProgramCall[],
  isCounted: boolean,
): string | null {
  const takesTests =
    (isCounted || runners.length > 0) && !runners.some(({ line }) => PICKS_BY_NAME.test(line));
  if (PICKS_ITSELF.test(text)) return null;
  // A script may end itself before its last line.
  const mayEnd = /\b(?:exit|main)\(|SystemExit/.test(text);
  if (path.endsWith(".py")) {
    if (takesTests && /^\s*(?:async )?def test/m.test(text)) return pythonTest(text, name);
    return mayEnd ? null : `${text}\nraise AssertionError("${name}")\n`;
  }
  if (/\.[cm]?[jt]sx?$/.test(path)) {
    const failure = `throw new Error("${name}");`;
    const declare = takesTests ? /^\s*(it|test)\(/m.exec(text)?.[1] : undefined;
    // Such a function may be a parameter, or the file's own.
    const isOwn = new RegExp(
      String.raw`function ${declare}\b|\b${declare} = (?!require|await import)|\(\{? ?${declare}\b ?[,)}]`,
    ).test(text);
    if (declare && !isOwn) return `${text}\n;${declare}("${name}", () => { ${failure} });\n`;
    return mayEnd ? null : `${text}\n;${failure}\n`;
  }
  if (!takesTests) return null;
  if (path.endsWith("_test.go") && text.includes("*testing.T"))
    return `${text}\nfunc Test_${name}(t *testing.T) { t.Fatal("${name}") }\n`;
  if (path.endsWith(".rs") && text.includes("#[test]"))
    return `${text}\n#[test]\nfn ${name}() { panic!() }\n`;
  return null;
}
