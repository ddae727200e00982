import { expect, it } from "vitest";
import { audit, renderReport } from "../../src/index.js";
import { clusteredRate } from "../../src/lib/stats/clustered.js";
import { renderSummary } from "../../src/show/report/terminal.js";
import { scratch } from "../support/cli.js";
import { Log } from "../support/log.js";
import { MINUTE, START } from "../support/messages.js";
import { Rollout } from "../support/rollout.js";

const WRONG = "no, that is wrong, it is still broken and crashes on save";
const NOT_MEASURED = "its accuracy on Codex is not measured";

/** Sessions of ten messages, each given as its agent, its project and how many are corrections. */
function auditOf(sessions, options = {}) {
  const folder = scratch();
  for (const [index, [agent, project, corrections]] of sessions.entries()) {
    const [cwd, time] = [`/home/dev/${project}`, START + index * 300 * MINUTE];
    const log =
      agent === "codex" ? new Rollout({ cwd }, time) : new Log(`s${index}`, { cwd }, time);
    for (let turn = 0; turn < 10; turn++) {
      log.user(turn >= 10 - corrections ? WRONG : `thanks. Next, add a page ${turn}`);
      if (agent === "codex") log.reply("Done.");
      else log.say("Done.");
    }
    log.write(folder);
  }
  return audit({ paths: [folder], store: false, ...options });
}

const times = (count, session) => Array.from({ length: count }, () => session);

it("gives each agent's rate with an interval, and their difference as an association", async () => {
  const result = await auditOf([
    ...times(6, ["claude", "shop", 6]),
    ...times(6, ["codex", "shop", 1]),
  ]);
  const { agents, agentDifference } = result.trends;
  expect(agents).toMatchObject([
    { name: "claude-code", messages: 60, moments: 36, sessions: 6 },
    { name: "codex", messages: 60, moments: 6, sessions: 6 },
  ]);
  expect(agentDifference.moments.estimate).toBeCloseTo(-0.5);
  const report = renderReport(result);
  expect(report).toMatch(/\| Codex .* 10 \(\d+–\d+\)/);
  expect(report).toContain("Stepping in: **less often** (−50 points");
  expect(report).toContain("an association");
  expect(report).toContain("--agent all");
  for (const text of [report, renderSummary(result).replace(/\s+/g, " ")])
    expect(text).toContain(NOT_MEASURED);
});

it("does not take a difference between projects for one between agents", async () => {
  const { trends } = await auditOf([
    ...times(10, ["claude", "hard", 6]),
    ...times(3, ["codex", "hard", 6]),
    ...times(3, ["claude", "easy", 1]),
    ...times(10, ["codex", "easy", 1]),
  ]);
  expect(trends.agents[0].momentsPer100).toBeGreaterThan(2 * trends.agents[1].momentsPer100);
  expect(trends.agentDifference.moments.estimate).toBeCloseTo(0);
});

it("gives no difference where the agents share no project, and no interval on four sessions", async () => {
  const result = await auditOf([
    ...times(7, ["claude", "shop", 6]),
    ...times(4, ["codex", "blog", 1]),
  ]);
  expect(result.trends.agentDifference).toMatchObject({ projects: 0, moments: null });
  expect(result.trends.agents[1]).toMatchObject({ momentsPer100: 10, momentShare: null });
  expect(renderReport(result)).toContain("cannot be compared on like work yet");
});

it("says nothing of Codex in an audit of Claude Code's part", async () => {
  const sessions = [...times(10, ["claude", "shop", 2]), ["codex", "shop", 1]];
  expect(renderReport(await auditOf(sessions, { agent: "claude-code" }))).not.toContain("Codex");
});

it("widens an interval as far as the hits bunch in sessions", () => {
  const rounded = (hits) =>
    Object.values(clusteredRate(hits.map((each) => ({ hits: each, total: 10 })))).map((value) =>
      value.toFixed(2),
    );
  expect(rounded(times(10, 3))).toEqual(["0.30", "0.21", "0.41"]);
  expect(rounded([...times(3, 10), ...times(7, 0)])).toEqual(["0.30", "0.09", "0.66"]);
  expect(rounded(times(10, 0))).toEqual(["0.00", "0.00", "0.05"]);
});
