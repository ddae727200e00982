import { dirname } from "node:path";
import { expect, it } from "vitest";
import { agentStandIn } from "../../support/agents.js";
import { walkThrough } from "../../support/walk-through.js";
import { skeptics } from "../panel/support.js";
import { check, unchanged } from "../receipt/project.js";
import { BUILDER, COMMIT, round } from "./support.js";

const TEST = `const { equal } = require("node:assert");
const { test } = require("node:test");
const { total } = require("./total.js");
test("takes 10% off from 100 on", () => equal(total([50, 50]), 90));
`;
const discount = (sign) =>
  `echo 'const sum = exports.total; exports.total = (p) => sum(p) * (sum(p) ${sign} 100 ? 0.9 : 1);'`;

it("runs the walk-through of a task, and sees the output that it shows", async () => {
  const rows = [
    check("node --test discount.test.js", { given: "orders of 100 and more", expect: "10% off" }),
    unchanged("node bill.js 20 30", { given: "a small order", expect: "the same bill as before" }),
  ];
  const claude = agentStandIn({
    "You plan one task": { answer: { plan: "Change total.", files: [], scope: ["total.js"] } },
    "You write the acceptance": {
      answer: { rows, tests: [{ path: "discount.test.js", content: TEST }] },
    },
    [BUILDER]: [">", ">="].map((sign) =>
      round(`{ git show main:total.js; ${discount(sign)}; } > total.js`, COMMIT),
    ),
    ...skeptics(),
  });
  expect(await walkThrough("docs/tasks.md", [dirname(claude.path)])).toBe(4);
});
