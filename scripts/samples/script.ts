/** One line of a script, with the indented lines below it. */
export interface Step {
  readonly mark: string;
  readonly text: string;
  readonly body: readonly string[];
}

export interface Scene {
  readonly start: number;
  readonly branch: string;
  readonly title: string;
  /** `fork` copies the session before it; `headless` is a run of `claude -p`. */
  readonly mode: string | undefined;
  readonly steps: readonly Step[];
}

const HEADING = /^# (\S+) (\S+) ([^\s:]+)(?: (fork|headless))?: (.+)$/;

function toStep(source: string): Step {
  const [line = "", ...body] = source.split("\n");
  const [mark = "", ...words] = line.split(" ");
  return { mark, text: words.join(" "), body: body.map((each) => each.slice(2)) };
}

/** Reads the sessions of one project. samples/README.md describes the format. */
export function parseScript(source: string): Scene[] {
  return source
    .trim()
    .split(/\s+^(?=# )/m)
    .map((scene) => {
      const [heading = "", ...steps] = scene.split(/\n(?=\S)/);
      const [, day, time, branch, mode, title] = HEADING.exec(heading) ?? [];
      if (!branch || !title) throw new Error(`Not a session heading: ${heading}`);
      const start = Date.parse(`${day}T${time}:00Z`);
      return { start, branch, title, mode, steps: steps.map(toStep) };
    });
}
