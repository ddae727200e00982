import { dirname } from "node:path";
import { expect, it } from "vitest";
import { agentStandIn } from "../../support/agents.js";
import { walkThrough } from "../../support/walk-through.js";
import { skeptics } from "../panel/support.js";
import { check, unchanged } from "../receipt/project.js";
import { drafts } from "./support.js";

it("runs the replay's walk-through, and sees the output that it shows", async () => {
  const claude = agentStandIn({
    ...drafts([check("node total.js 50 50", { output: "90.00" })]),
    ...skeptics({ correctness: unchanged("node total.js") }),
  });
  expect(await walkThrough("docs/replay.md", [dirname(claude.path)])).toBe(1);
});
