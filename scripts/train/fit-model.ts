import {
  choose,
  confidenceSignals,
  createLogScorer,
  dot,
  type Scored,
  sigmoid,
} from "../../src/analyse/labeller/decide.js";
import {
  type Classifier,
  type Classifiers,
  createScorer,
  type Model,
} from "../../src/analyse/labeller/model.js";
import type { ReferenceLabel } from "../reference.js";
import { fitCalibration, fitOffsets, fitThreshold, type Trial } from "./calibrate.js";
import { fitClassifier, type Task } from "./classifier.js";
import { ownerSizes, type TrainingData } from "./examples.js";
import { ownerWeights, tasksOf } from "./tasks.js";
import { sharedVocabulary } from "./vocabulary.js";

const FOLDS = 5;

type Fold = ReadonlySet<string>;

/** Deals the owners into groups of similar size. */
function foldsOf({ examples }: TrainingData): Fold[] {
  const folds = Array.from({ length: FOLDS }, () => ({ size: 0, owners: new Set<string>() }));
  for (const [owner, size] of ownerSizes(examples)) {
    const smallest = folds.reduce((a, b) => (b.size < a.size ? b : a));
    smallest.size += size;
    smallest.owners.add(owner);
  }
  return folds.map(({ owners }) => owners);
}

/** A labelled message, scored by classifiers that never saw its owner. */
interface Unseen extends Scored {
  readonly phases: readonly number[];
  readonly label: ReferenceLabel;
  readonly weight: number;
}

/** Turns the classifiers' scores into chances and choices that hold for people whom they never saw. */
function calibrate(
  classifiers: Classifiers,
  unseen: readonly Unseen[],
  kinds: readonly Trial[],
): Model {
  const { category, phase, kind } = classifiers;
  const moments = unseen.map(({ momentSignals, label, weight }) => ({
    values: momentSignals,
    target: Number(label.moment),
    weight,
  }));
  const calibration = fitCalibration(moments);
  const threshold = fitThreshold(moments, calibration);

  const categories = unseen.map((scored) => ({
    scored,
    probability: sigmoid(dot(calibration, scored.momentSignals)),
    values: scored.categories,
    target: category.classes.indexOf(scored.label.category ?? ""),
    weight: scored.weight,
  }));
  const found = categories.filter(({ probability }) => probability >= threshold);
  const offsets = fitOffsets(found, categories);
  const choices = found.map(({ scored, probability, values, target, weight }) => {
    const chosen = choose(values, offsets);
    const signals = confidenceSignals(scored, probability, chosen);
    return { values: signals, target: Number(chosen === target), weight };
  });

  const phases = unseen.flatMap(({ phases: values, label, weight }) =>
    label.phase ? [{ values, target: phase.classes.indexOf(label.phase), weight }] : [],
  );
  return {
    calibration,
    threshold,
    confidence: fitCalibration(choices),
    ...classifiers,
    category: { ...category, offsets },
    phase: { ...phase, offsets: fitOffsets(phases, phases) },
    kind: { ...kind, offsets: fitOffsets(kinds, kinds) },
  };
}

export interface Trainer {
  readonly data: TrainingData;
  readonly folds: readonly Fold[];
  /** A model on which the owners of these folds have had no effect. */
  fitWithout(...leftOut: Fold[]): Model;
}

/** A model is calibrated by leaving out one more fold in turn, so models share most of their work. */
export function createTrainer(data: TrainingData): Trainer {
  const folds = foldsOf(data);
  const tasks = tasksOf(data);
  const weightOf = ownerWeights(data);
  const vocabularyWithout = sharedVocabulary(data);
  const fitted = new Map<string, Classifiers>();

  function classifiersWithout(leftOut: readonly Fold[]): Classifiers {
    const owners = new Set<string | null>(leftOut.flatMap((fold) => [...fold]).sort());
    const fit = (task: Task): Classifier =>
      fitClassifier(
        { ...task, samples: task.samples.filter(({ owner }) => !owners.has(owner)) },
        vocabularyWithout(owners),
      );
    const key = [...owners].join("/");
    const classifiers = fitted.get(key) ?? {
      topic: fit(tasks.topic),
      moment: fit(tasks.moment),
      category: fit(tasks.category),
      anyLanguage: fit(tasks.anyLanguage),
      phase: fit(tasks.phase),
      kind: fit(tasks.kind),
    };
    fitted.set(key, classifiers);
    return classifiers;
  }

  function scoreFold(fold: Fold, classifiers: Classifiers): Unseen[] {
    const score = createLogScorer(classifiers);
    const phase = createScorer(classifiers.phase);
    return data.examples
      .filter(({ owner }) => fold.has(owner))
      .flatMap(({ owner, log, labels }) =>
        score(log).flatMap((scored, index) => {
          const label = labels[index];
          const phases = phase(scored.features);
          return label ? [{ ...scored, phases, label, weight: weightOf(owner) }] : [];
        }),
      );
  }

  function scoreKinds(fold: Fold, { kind }: Classifiers): Trial[] {
    const score = createScorer(kind);
    return tasks.kind.samples
      .filter(({ owner }) => owner !== null && fold.has(owner))
      .map(({ features, target, weight }) => ({
        values: score(features),
        target: kind.classes.indexOf(target),
        weight,
      }));
  }

  function fitWithout(...leftOut: Fold[]): Model {
    const unseen = <T>(score: (fold: Fold, classifiers: Classifiers) => T[]): T[] =>
      folds
        .filter((fold) => !leftOut.includes(fold))
        .flatMap((fold) => score(fold, classifiersWithout([...leftOut, fold])));
    return calibrate(classifiersWithout(leftOut), unseen(scoreFold), unseen(scoreKinds));
  }

  return { data, folds, fitWithout };
}
