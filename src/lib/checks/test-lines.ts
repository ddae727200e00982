// What a line of a test file is, in the common runners. Patterns see its trimmed code.

export const ASSERTION =
  /^(?:await )?(?:expect|assert\w*|self\.assert\w+|\$this->assert\w+|Assert\.\w+|require\.[A-Z]\w+|t\.(?:Error|Fatal)f?(?!.*\berr\)))[ (.!]/;

export const TEST_START =
  /^(?:(?:it|test|describe)\b[\w.]*[( ]|(?:async )?def test|func Test|t\.Run\(|#\[test|@Test|\[(?:Fact|Theory|Test)\b)/;

export function startsTest(text: string): boolean {
  return text.split("\n").some((line) => TEST_START.test(line.trim()));
}

/** A table of cases counts once, however many tests a runner makes of it. */
export function countTests(text: string): number {
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter((line) => TEST_START.test(line) && !line.startsWith("describe")).length;
}

/** Words of the languages and the runners, which say nothing of what is being tested. */
const COMMON =
  /^(?:[aA]ssert\w*|expect|require|self|this|t|await|not|is|in|and|or|[tT]rue|[fF]alse|None|null|nil|undefined|ok|to(?:[A-Z]\w*)?|be|eq|(?:Are|Is|strict|deep|deepStrict)?(?:[eE]quals?|True|False)|it|[tT]est\w*|describe|def|func|function|fn|void|async|import|from|const|let|var|if|for|return|len|print|Run|Errorf?|Fatalf?)$/;

/** The names in some code, less those that any test holds. */
export function namesIn(code: string, pattern: RegExp = /\b[A-Za-z_]\w*/g): string[] {
  return (code.match(pattern) ?? []).filter((name) => !COMMON.test(name));
}

/** An assertion of constants alone, such as `assert True`, cannot show anything. */
export function isDummyAssertion(code: string): boolean {
  const isWhole = code.split("(").length === code.split(")").length;
  const asserts = ASSERTION.test(code) && !/^t\.|^assert(?:\.fail| False)|^expect\.\w/.test(code);
  return asserts && isWhole && namesIn(code).length === 0;
}
