import { sampleStandardDeviation } from "simple-statistics";
import { expect, test } from "vitest";
import { cardsOf, makeDraw } from "../../../src/audit/labels/draw.js";
import {
  answers,
  corpus,
  estimate,
  finished,
  label,
  MODEL,
  mean,
  NO,
  stratum,
  yes,
} from "../../support/review.js";

const TRUTH = 360;
const draws = Array.from({ length: 120 }, (_, seed) => makeDraw(corpus, { seed, size: 50 }));
const coverage = (figures, truth) =>
  mean(figures.map(({ low, high }) => Number(low <= truth && truth <= high)));
const totals = (results) => results.map(({ estimate }) => estimate);
/** The mean error, in standard errors. */
const bias = (results) =>
  Math.abs(mean(totals(results)) - TRUTH) /
  (sampleStandardDeviation(totals(results)) / Math.sqrt(results.length));

test("intervals cover the true total, counts and shares", () => {
  const results = draws.map((draw) => estimate(finished(draw)));
  expect(coverage(results, TRUTH)).toBeGreaterThanOrEqual(0.93);
  expect(mean(results.map(({ low, high }) => high - low))).toBeLessThan(180);
  const before = results.map(({ phases }) => phases[0]);
  expect(
    coverage(
      before.map(({ count }) => count),
      90,
    ),
  ).toBeGreaterThanOrEqual(0.9);
  expect(
    coverage(
      before.map(({ share }) => share),
      0.25,
    ),
  ).toBeGreaterThanOrEqual(0.9);
});

test.each([
  ["before the review", (draw, picked) => [...picked(corpus), ...finished(draw)]],
  [
    "after it, among the messages that were not dealt",
    (draw, picked) => {
      const dealt = new Set(cardsOf(draw, corpus));
      return [...finished(draw), ...picked(corpus.filter((message) => !dealt.has(message)))];
    },
  ],
])("moments picked while browsing, %s, do not bias the total", (_, journalOf) => {
  const picked = (messages) =>
    messages
      .filter(({ truth }, at) => truth.moment && at % 2 === 0)
      .map(({ id, truth }) => label(id, truth));
  // The same draws with no such labels are the measure, so a few draws are enough.
  const some = draws.slice(0, 20);
  const results = some.map((draw) => estimate(journalOf(draw, picked)));
  const plain = some.map((draw) => estimate(finished(draw)));
  expect(results[0].listed).toBeGreaterThan(150);
  expect(Math.abs(mean(totals(results)) - mean(totals(plain)))).toBeLessThan(2);
  expect(coverage(results, TRUTH)).toBeGreaterThanOrEqual(coverage(plain, TRUTH));
});

test("100 labels from a person correct a model that is wrong 15% of the time, mostly one way", () => {
  const modelSays = ({ id, truth }) => {
    if (truth.moment) return id.slice(1) % 18 === 0 ? NO : truth;
    return id.slice(1) % 5 === 0 ? yes() : truth;
  };
  expect(mean(corpus.map((message) => Number(modelSays(message) !== message.truth)))).toBeCloseTo(
    0.15,
    2,
  );

  const results = draws.map((draw) => {
    const extended = { ...draw, size: { matched: 300, unmatched: 200 } };
    const model = cardsOf(extended, corpus).map((card) =>
      label(card.id, modelSays(card), { ...MODEL, draw: draw.draw }),
    );
    const person = answers(draw, cardsOf(draw, corpus));
    return { alone: [draw, ...model], corrected: [draw, ...model, ...person] };
  });
  const alone = results.slice(0, 20).map((journals) => estimate(journals.alone));
  const corrected = results.map((journals) => estimate(journals.corrected));
  expect(coverage(alone, TRUTH)).toBeLessThan(0.2);
  expect(new Set(corrected.map(({ basis }) => basis))).toEqual(new Set(["model-corrected"]));
  expect(coverage(corrected, TRUTH)).toBeGreaterThanOrEqual(0.93);
  expect(bias(corrected)).toBeLessThan(3);
});

test("intervals cover later messages, though the built-in labeller's error has drifted", () => {
  // It sees no moments, and so was wrong on 36% of the first messages, and is on 44% of these.
  const later = [...stratum("lm", 150, 120, true), ...stratum("lu", 350, 100, false)];
  const results = draws.slice(0, 60).map((draw) => {
    const longer = { ...draw, size: { matched: 150, unmatched: 350 } };
    return estimate(finished(longer), [...corpus, ...later]);
  });
  expect(coverage(results, TRUTH + 220)).toBeGreaterThanOrEqual(0.93);
  const defects = results.map((result) => result.defects.count);
  expect(coverage(defects, (TRUTH + 220) / 4)).toBeGreaterThanOrEqual(0.93);
});
