import { clamp } from "../../lib/stats/interval.js";
import { hash } from "../../lib/text/hash.js";
import type { DrawEntry, JournalEntry } from "./journal.js";
import type { CorpusMessage, Reviewer } from "./label.js";
import { additionsTo, merged, shuffled } from "./later.js";
import {
  byAnyId,
  currentLabels,
  type Identified,
  replay,
  sameReviewer,
  wasDealt,
} from "./replay.js";

export const DEFAULT_SEED = 1;
/** Cards from each stratum. */
export const DEFAULT_SIZE = 200;

/** With fewer labels than this in a stratum, nothing is extrapolated from it. */
export const MIN_LABELS = 10;

export const STRATA = ["matched", "unmatched"] as const;
export type Stratum = (typeof STRATA)[number];

/** A draw as it is dealt. */
export interface Draw extends DrawEntry {
  /** The messages that came after it, if any did, in strata of their own. */
  readonly later?: DrawEntry;
}

export interface DrawOptions {
  readonly seed?: number;
  /** Cards from each stratum. */
  readonly size?: number;
  /** Every keyword match, and `size` of the other messages. */
  readonly allMatches?: boolean;
}

export interface DrawRequest extends DrawOptions {
  /** Draw again from the messages as they are now, though a draw is stored. */
  readonly fresh?: boolean;
  /** A model's size holds for its own run, and leaves the person's review as long as it was. */
  readonly role?: Reviewer["role"];
}

/** How far one reviewer has come through a draw. */
export interface DrawProgress<M> {
  readonly total: number;
  readonly done: number;
  readonly skipped: readonly M[];
  /** The cards that are neither labelled nor skipped, in order. */
  readonly remaining: readonly M[];
  /** The first of those: the cards that bring later messages up to their share of the labels. */
  readonly due: readonly M[];
  readonly next: M | null;
}

export function stratumOf({ matches }: CorpusMessage): Stratum {
  return matches.length > 0 ? "matched" : "unmatched";
}

function resized(draw: DrawEntry, { size, allMatches }: DrawOptions): DrawEntry {
  const wanted = (stratum: Stratum): number =>
    Math.min(size ?? draw.size[stratum], draw[stratum].length);
  const matched = allMatches ? draw.matched.length : wanted("matched");
  return { ...draw, size: { matched, unmatched: wanted("unmatched") } };
}

/**
 * The order in which logs are read does not matter, and a new draw with the same seed deals the
 * cards already labelled again, with the new messages mixed in.
 */
export function makeDraw(messages: readonly CorpusMessage[], options: DrawOptions = {}): DrawEntry {
  const seed = options.seed ?? DEFAULT_SEED;
  const order = (stratum: Stratum): string[] =>
    shuffled(seed, [
      messages
        .filter((message) => message.resendOf === null && stratumOf(message) === stratum)
        .map(({ id }) => id),
    ]);
  const [matched, unmatched] = [order("matched"), order("unmatched")];
  const draw = `draw-${seed}-${hash(JSON.stringify([matched, unmatched])).slice(0, 10)}`;
  const size = { matched: DEFAULT_SIZE, unmatched: DEFAULT_SIZE };
  return resized({ type: "draw", draw, seed, matched, unmatched, size }, options);
}

/** The draw with this id, if these messages still give it. */
export function remakeDraw(messages: readonly CorpusMessage[], id: string): DrawEntry | null {
  const seed = /^draw-(\d+)-/.exec(id)?.[1];
  const draw = seed === undefined ? null : makeDraw(messages, { seed: Number(seed) });
  return draw?.draw === id ? draw : null;
}

/** The last state of each stored draw, the most recent first. Additions are left out. */
export function drawsOf(journal: readonly JournalEntry[]): DrawEntry[] {
  const entries = journal.filter((entry) => entry.type === "draw");
  const draws = entries.filter(({ addsTo }) => addsTo === undefined).reverse();
  return draws.filter((entry, at) => draws.findIndex(({ draw }) => draw === entry.draw) === at);
}

/** The most recent draw that holds any of these messages. One store serves many log folders. */
export function currentDraw(
  messages: readonly Identified[],
  journal: readonly JournalEntry[],
): DrawEntry | null {
  const known = byAnyId(messages);
  const holdsAny = (draw: DrawEntry): boolean =>
    STRATA.some((stratum) => draw[stratum].some((id) => known.has(id)));
  return drawsOf(journal).find(holdsAny) ?? null;
}

/** The messages that none of these entries holds. */
function outside<M extends Identified>(entries: readonly DrawEntry[], messages: readonly M[]): M[] {
  const held = new Set<string>();
  for (const entry of entries)
    for (const name of STRATA) for (const id of entry[name]) held.add(id);
  return messages.filter(({ id, aliases }) => !held.has(id) && !aliases.some((id) => held.has(id)));
}

function makeAddition({ draw, seed }: DrawEntry, messages: readonly CorpusMessage[]): DrawEntry {
  const made = makeDraw(messages, { seed });
  return { ...made, draw: `${draw}-later-${made.draw.slice(-6)}`, addsTo: draw };
}

/**
 * Later messages are dealt at the draw's own rate: `size` cards a stratum, times their number
 * for each message in the draw. They get enough to extrapolate from, and no more than a full draw.
 */
function laterSize(size: number, laterPerDrawn: number): number {
  return clamp(Math.ceil(size * laterPerDrawn), MIN_LABELS, Math.max(size, DEFAULT_SIZE));
}

/**
 * The draw to label, given all counted messages. Those that came after it are taken in.
 * Append `entries` before any of its labels.
 */
export function openDraw(
  messages: readonly CorpusMessage[],
  journal: readonly JournalEntry[],
  request: DrawRequest = {},
): { readonly draw: Draw; readonly entries: readonly DrawEntry[] } {
  const current = currentDraw(messages, journal);
  const seed = request.seed ?? current?.seed;
  const keep = current !== null && !request.fresh && seed === current.seed;
  const base = keep ? current : makeDraw(messages, { seed });
  const draw = resized(base, request);
  const stored = request.role === "model" ? base : draw;
  const unchanged =
    stored.draw === current?.draw &&
    STRATA.every((stratum) => stored.size[stratum] === current.size[stratum]);
  const entries = unchanged || messages.length === 0 ? [] : [stored];

  const laterMessages = outside([draw], messages);
  const additions = additionsTo(draw, journal);
  const arrived = outside(additions, laterMessages);
  const added = arrived.length > 0 ? [makeAddition(draw, arrived)] : [];
  const later = laterMessages.length > 0 && merged([...additions, ...added]);
  if (!later) return { draw, entries };

  const laterPerDrawn = laterMessages.length / (messages.length - laterMessages.length);
  const size = (stratum: Stratum): number => {
    const dealtWhole = draw.size[stratum] === draw[stratum].length;
    const asked = request.size ?? (dealtWhole ? DEFAULT_SIZE : draw.size[stratum]);
    return Math.min(laterSize(asked, laterPerDrawn), later[stratum].length);
  };
  const matched = request.allMatches ? later.matched.length : size("matched");
  return {
    draw: { ...draw, later: { ...later, size: { matched, unmatched: size("unmatched") } } },
    entries: [...entries, ...added],
  };
}

/** The messages of each stratum that are at hand and not `taken`, in the draw's order, each once. */
export function frameOf<M>(
  draw: DrawEntry,
  known: ReadonlyMap<string, M>,
  taken?: Readonly<Record<Stratum, readonly M[]>>,
): Record<Stratum, M[]> {
  const seen = new Set<M>(taken?.matched.concat(taken.unmatched));
  const resolve = (ids: readonly string[]): M[] => {
    const members: M[] = [];
    for (const id of ids) {
      const message = known.get(id);
      if (message === undefined || seen.has(message)) continue;
      seen.add(message);
      members.push(message);
    }
    return members;
  };
  return { matched: resolve(draw.matched), unmatched: resolve(draw.unmatched) };
}

/** A message as it is dealt. */
export interface Card<M> {
  readonly message: M;
  /** The id that its label is to carry. */
  readonly draw: string;
  /** It came after the draw. */
  readonly later: boolean;
}

/**
 * The strata take turns, so whoever stops early still has a random sample of each. The draw's
 * first cards give an interval, the first later cards give one of their own, and from there on
 * both advance through their messages at the same rate.
 */
export function deal<M extends Identified>(draw: Draw, messages: readonly M[]): Card<M>[] {
  const known = byAnyId(messages);
  const drawn = frameOf(draw, known);
  const later = draw.later && frameOf(draw.later, known, drawn);
  const count = (frame: Record<Stratum, M[]>): number =>
    frame.matched.length + frame.unmatched.length;
  const pace = later ? count(drawn) / (count(later) || 1) : 0;
  const turns = (entry: DrawEntry, frame: Record<Stratum, M[]>, turnOf: (at: number) => number) =>
    STRATA.flatMap((stratum) =>
      frame[stratum].slice(0, entry.size[stratum]).map((message, at) => ({
        turn: turnOf(at),
        card: { message, draw: entry.draw, later: entry !== draw },
      })),
    );
  const cards = [
    ...turns(draw, drawn, (at) => (at < MIN_LABELS ? at - 2 * MIN_LABELS : at)),
    ...(draw.later && later
      ? turns(draw.later, later, (at) => (at < MIN_LABELS ? at - MIN_LABELS : at * pace))
      : []),
  ];
  return cards.sort((a, b) => a.turn - b.turn).map(({ card }) => card);
}

/** The messages that a draw deals, in order. */
export function cardsOf<M extends Identified>(draw: Draw, messages: readonly M[]): M[] {
  return deal(draw, messages).map(({ message }) => message);
}

/**
 * A card that the reviewer answered in an earlier draw or run is done; one that they labelled
 * while browsing is dealt all the same.
 */
export function progressThrough<M extends Identified>(
  draw: Pick<DrawEntry, "draw">,
  cards: readonly Card<M>[],
  journal: readonly JournalEntry[],
  reviewer: Reviewer,
): DrawProgress<M> {
  const acts = replay(byAnyId(cards.map(({ message }) => message)), journal);
  const skipped: M[] = [];
  const open: Card<M>[] = [];
  // How many open cards come before the last of the draw's own that is done.
  let passed = 0;
  for (const card of cards) {
    const own = acts.get(card.message.id)?.filter((act) => sameReviewer(act, reviewer)) ?? [];
    if (currentLabels(own).some(wasDealt)) passed = card.later ? passed : open.length;
    // An addition's id begins with that of its draw.
    else if (own.some((act) => act.draw?.startsWith(draw.draw))) skipped.push(card.message);
    else open.push(card);
  }
  const resumeAt = open.findIndex(({ later }, at) => !later && at >= passed);
  const isDue = ({ later }: Card<M>, at: number): boolean =>
    later && (resumeAt < 0 || at < resumeAt);
  const due = open.filter(isDue).map(({ message }) => message);
  const rest = open.filter((card, at) => !isDue(card, at)).map(({ message }) => message);
  const remaining = [...due, ...rest];
  const done = cards.length - skipped.length - remaining.length;
  return { total: cards.length, done, skipped, remaining, due, next: remaining[0] ?? null };
}

export function progressOf<M extends Identified>(
  draw: Draw,
  messages: readonly M[],
  journal: readonly JournalEntry[],
  reviewer: Reviewer,
): DrawProgress<M> {
  return progressThrough(draw, deal(draw, messages), journal, reviewer);
}
