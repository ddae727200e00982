import { describe, expect, it } from "vitest";
import { meaningOf, piecesOf, similarity } from "../../../src/lib/meaning/meaning.js";
import { createTokenizer } from "../../../src/lib/meaning/tokenizer.js";

const alike = (a: string, b: string) => similarity(meaningOf(a), meaningOf(b));

describe("the tokenizer", () => {
  // The expected pieces are those of the encoder's own tokenizer, for the text in lower case.
  it.each([
    [
      "It STILL doesn't work, re-run `npm test`!",
      "▁it ▁still ▁doesn ' t ▁work , ▁re - run ▁` n pm ▁test ` !",
    ],
    ["ça ne marche toujours pas".normalize("NFD"), "▁ça ▁ne ▁marche ▁toujours ▁pas"],
    ["还是不行，按钮没有反应", "▁ 还是 不行 , 按钮 没有 反应"],
    ["아직도 안 돼요", "▁아직도 ▁안 ▁ 돼 요"],
    ["ボタンが動かない", "▁ ボタン が 動 かない"],
    ["почему ты удалил тесты?", "▁почему ▁ты ▁у дали л ▁тест ы ?"],
    ["ＡＢＣ ﬁx  src/app.ts:12\n👍", "▁ab c ▁fix ▁s rc / app . ts :12 ▁ 👍"],
  ])("cuts %j as the encoder does", (text, pieces) => {
    expect(piecesOf(text).join(" ")).toBe(pieces);
  });

  it("takes the best sum over the longest token, and skips unknown characters", () => {
    const scores = { a: -9, ab: -9, bc: -2, c: -9, "▁": -1, "▁a": -3, "▁ab": -1 };
    const tokens = Object.keys(scores);
    const { tokenize } = createTokenizer(tokens.join("\n"), (id) => Object.values(scores)[id] ?? 0);
    expect(tokenize("abc ?c??ab").map((id) => tokens[id])).toEqual(["▁a", "bc", "▁", "c", "ab"]);
  });
});

describe("meaning", () => {
  it("is a unit vector, or all zeros for no words", () => {
    expect(alike("Update the README", "update  the readme")).toBeCloseTo(1, 5);
    expect(meaningOf(" \n").every((value) => value === 0)).toBe(true);
  });

  it.each(["a failing test suite", "les tests échouent", "测试失败了", "тесты не проходят"])(
    "puts %j nearer to failing tests than to another subject",
    (text) => {
      expect(alike(text, "the tests are failing")).toBeGreaterThan(
        alike(text, "make the sidebar wider") + 0.25,
      );
    },
  );
});
