import { isForeign } from "../../../analyse/labeller/language.js";
import { isForAllProjects } from "../../../analyse/rule-edits.js";
import { fileName, projectPath } from "../../../lib/checks/code-files.js";
import { type Meaning, meaningOf, similarity } from "../../../lib/meaning/meaning.js";
import { oneLine } from "../../../lib/text/terminal.js";
import type { InstructionKind } from "../../../logs/reader.js";
import { createStemmer, type Stemmer, wordsOf } from "../../episodes/words.js";
import type { WrittenRule } from "../item.js";
import type { Project } from "./input.js";
import type { Lines } from "./proposal.js";

/** A line of the project's instructions, and what is known of its age. */
export interface Written extends WrittenRule {
  readonly kind: InstructionKind;
  /** It was there at this time. */
  readonly by: number;
  /** The session that wrote it, where the logs show that. Then `by` is when. */
  readonly session: string | null;
}

/** A sentence, ready to be compared. */
interface Reading {
  readonly text: string;
  readonly stems: ReadonlySet<string>;
  readonly forbids: boolean;
  readonly foreign: boolean;
  meaning?: Meaning;
}

const MAX_LINE = 600;
const SHOWN = 300;
const LIST_MARK = /^(?:[-*+>]|\d+[.)]|\[[ x]\])\s+/;
const SENTENCE_END = /(?<=[.!?;])\s+|(?<=[。！？；])| [–—] /;
/** What a sentence says of when it holds, before it comes to what holds. */
const LEAD = /^(?:before|after|when(?:ever)?|if|once|for|in)\b[^,]*, /i;
const NEGATION =
  /\b(?:never|not|no|don'?t|avoid|stop|forbidden|prohibited|nunca|não|jamais|pas|nicht|nie|niemals|keine?)\b|n't\b|不要|禁止|不得|不能|不准|勿|ない|금지|않|마세요|지 ?마|(?:^|\s)(?:не|нельзя|никогда)\s/i;
/** "Never push without testing" asks for testing. */
const SECOND_NEGATION = /\b(?:without|until|unless|forget|skip|omit|leave out)/i;
/** Most lines of such a file only describe. */
const DIRECTS =
  /\b(?:always|never|must|should|before|after|when(?:ever)?|do not|don't|ensure|make sure|every|each|required?)\b|^\W*(?:no|run|use|add|write|keep|update|create|prefer|start|give|fix|commit|bump|work|delegate)\b/i;
/** Words that say how strongly a rule holds, and nothing of its subject. */
const OF_ANY_RULE = "never must avoid stop file important";
const OF_ANY_SUBJECT =
  "add call change commit create directly edit hand manually modify remove run touch update write";
/** Both the words and the meaning have to be close, unless the languages differ. */
const SAME = { together: 0.55, meaning: 0.45, translated: 0.65 };

function plain(line: string): string {
  return oneLine(line).replace(LIST_MARK, "").replaceAll("**", "");
}

/** The lines of a text that can hold an instruction. A list item's wrapped lines are one. */
function linesOf(text: string, kind: InstructionKind): string[] {
  const lines =
    kind === "rule" ? text.replace(/(?<=[\p{Ll},])\r?\n[ \t]*(?=\p{Ll}+ )/gu, " ") : text;
  return lines
    .split("\n")
    .map((line) => plain(line.slice(0, MAX_LINE)))
    .filter((line) => /\p{L}/u.test(line) && !/^(?:#|```|<!--)/.test(line));
}

/** A saved command names its subject in its name and at its top. Its body mentions much in passing. */
function headOf(name: string, text: string): string {
  const description = /^description:\s*(.+)/m.exec(text)?.[1];
  const [first = ""] = linesOf(text.replace(/^---\n.*?\n---/s, ""), "command");
  return `/${name}: ${oneLine(description ?? first, SHOWN)}`;
}

function writtenIn(project: Project): Written[] {
  const { instructions } = project;
  const read = (path: string, kind: InstructionKind, text: string): string[] => {
    if (kind !== "command") return linesOf(text, kind);
    const name = instructions.commandName(path);
    return name === null ? [] : [headOf(name, text)];
  };
  const logged = project.ruleEdits
    .filter(({ kind, path }) => kind !== "hook" && instructions.kindOf(path.replaceAll("\\", "/")))
    .toSorted((a, b) => a.at - b.at)
    .flatMap((edit) => {
      const { kind, at, session, added } = edit;
      const path = projectPath(edit.path, project.cwdOf(session));
      const isAbsolute = /^(?:[A-Za-z]:)?[/~]/.test(path);
      const isRead = (own: string): boolean =>
        isAbsolute ? `${path}/`.includes(`/${own}/`) : `${path}/`.startsWith(`${own}/`);
      const outside = isForAllProjects(edit) || !instructions.projectPaths.some(isRead);
      const file = isAbsolute ? fileName(path) : path;
      return read(path, kind, added).map((line) => ({
        file,
        line,
        kind,
        by: at,
        session,
        outside,
      }));
    });
  const files = project.files();
  if (files === null) return logged;

  // A line that the logs show and the file lacks has been taken out again.
  const firstSeen = new Map(logged.toReversed().map((each) => [each.line, each]));
  const present = files.flatMap(({ file, kind, text, changedAt }) =>
    read(file, kind, text).map((line): Written => {
      const { by = changedAt, session = null } = firstSeen.get(line) ?? {};
      return { file, line, kind, by, session };
    }),
  );
  return [...present, ...logged.filter(({ outside }) => outside)];
}

/** What a project has written already. */
export interface WrittenFinder {
  /** The line that says the same as a proposed rule or fact. `exact` if it is that very line. */
  rule(proposal: Lines): (Written & { readonly exact: boolean }) | null;
  command(name: string, writtenAs?: RegExp): Written | null;
  hook(command: string): Written | null;
}

export function createWrittenFinder(project: Project): WrittenFinder {
  const stemOf = createStemmer(OF_ANY_RULE);
  const subjectOf = createStemmer(`${OF_ANY_RULE} ${OF_ANY_SUBJECT}`);
  const stemsOf = (text: string, stem: Stemmer): Set<string> =>
    new Set(wordsOf(text.replace(/\.md\b/gi, "")).flatMap((word) => stem(word) ?? []));
  const read = (text: string): Reading => ({
    text,
    stems: stemsOf(text, stemOf),
    forbids:
      NEGATION.test(text.replace(LEAD, "").split(/,| but /, 1)[0] ?? "") !==
      SECOND_NEGATION.test(text),
    foreign: isForeign(text),
  });
  const meaning = (reading: Reading): Meaning => {
    reading.meaning ??= meaningOf(
      reading.text
        .replace(LEAD, "")
        .toLowerCase()
        .replace(/\.md\b|[`*]/g, ""),
    );
    return reading.meaning;
  };
  /** Above 0 if the sentence says what is wanted. */
  const closeness = (wanted: Reading, sentence: Reading): number => {
    if (wanted.forbids !== sentence.forbids) return 0;
    if (wanted.foreign || sentence.foreign)
      return similarity(meaning(wanted), meaning(sentence)) - SAME.translated;
    const shared = [...wanted.stems].filter((stem) => sentence.stems.has(stem)).length;
    if (shared === 0 || !DIRECTS.test(sentence.text)) return 0;
    // "Never edit the lock file by hand" has most words of "never edit the changelog by hand".
    const subject = [...stemsOf(wanted.text, subjectOf)];
    if (2 * subject.filter((stem) => sentence.stems.has(stem)).length < subject.length) return 0;
    const inMeaning = similarity(meaning(wanted), meaning(sentence));
    const hasAll = shared > 1 && shared === wanted.stems.size;
    return inMeaning < SAME.meaning && !hasAll
      ? 0
      : (shared / wanted.stems.size + inMeaning) / 2 - SAME.together;
  };

  const all = writtenIn(project);
  const ofKind = (kind: InstructionKind): Written[] => all.filter((each) => each.kind === kind);
  const sentences = ofKind("rule").flatMap((written) =>
    written.line.split(SENTENCE_END).map((text) => ({ written, reading: read(text) })),
  );

  return {
    rule({ kind, lines, wordings = [], writtenAs }) {
      const own = new Set(lines.map(plain));
      const same = ofKind("rule").find(({ line }) => own.has(line));
      if (same) return { ...same, exact: true };
      const wanted = wordings.map((text) => read(text.split(SENTENCE_END, 1)[0] ?? ""));
      // A pattern that has no "not" of its own describes something that is asked for.
      const fits = ({ text, forbids }: Reading): boolean => {
        const match = writtenAs?.exec(text)?.[0];
        if (match === undefined || kind === "fact") return match !== undefined;
        return DIRECTS.test(text) && (!forbids || NEGATION.test(match));
      };
      let best: { written: Written; score: number } | undefined;
      for (const { written, reading } of sentences) {
        const score = fits(reading)
          ? 1
          : Math.max(0, ...wanted.map((each) => closeness(each, reading)));
        if (score > (best?.score ?? 0)) best = { written, score };
      }
      return best
        ? { ...best.written, line: oneLine(best.written.line, SHOWN), exact: false }
        : null;
    },
    command(name, writtenAs) {
      const found =
        ofKind("command").find(({ line }) => line.startsWith(`/${name}:`)) ??
        ofKind("command").find(({ line }) => writtenAs?.test(line));
      // Patterns know a command by a slash, whatever its agent is called with.
      const { commandPrefix } = project.instructions;
      return found ? { ...found, line: commandPrefix + found.line.slice(1) } : null;
    },
    hook: (command) =>
      ofKind("hook").find(({ line }) => line === plain(command.slice(0, MAX_LINE))) ?? null,
  };
}
