import type { IBufferCell, Terminal } from "@xterm/headless";

export interface Theme {
  readonly background: string;
  readonly foreground: string;
  /** The terminal's first eight colours. */
  readonly colours: readonly string[];
}

export const DARK: Theme = {
  background: "#16181d",
  foreground: "#dde1e6",
  colours: ["#16181d", "#f4747c", "#8ccf7e", "#e5c76b", "#6cb6ff", "#d49bf0", "#5fd0d0", "#dde1e6"],
};

const [WIDTH, HEIGHT, MARGIN] = [9, 19, 12];
const FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace";
const EIGHTHS = "▏▎▍▌▋▊▉█";
const SHADES = "░▒";
const SPARKS = "▁▂▃▄▅▆▇";

/** Borders from the middle of their cell. Drawn as glyphs, they would have gaps in most fonts. */
const STROKES: Readonly<Record<string, string>> = {
  "─": `m${-WIDTH / 2} 0h${WIDTH}`,
  "│": `m0 ${-HEIGHT / 2}v${HEIGHT}`,
  "╭": `m0 ${HEIGHT / 2}v-5q0-4.5 4.5-4.5`,
  "╮": `m0 ${HEIGHT / 2}v-5q0-4.5-4.5-4.5`,
  "╰": `m0 ${-HEIGHT / 2}v5q0 4.5 4.5 4.5`,
  "╯": `m0 ${-HEIGHT / 2}v5q0 4.5-4.5 4.5`,
};

interface Run {
  text: string;
  cells: number;
  readonly column: number;
  readonly style: string;
  readonly fill: string;
  readonly inverse: boolean;
}

function shapeOf(character: string): string {
  return character in STROKES
    ? "stroke"
    : (EIGHTHS + SHADES + SPARKS).includes(character)
      ? "block"
      : "text";
}

function runsOf(cells: readonly IBufferCell[], theme: Theme): Run[] {
  const runs: Run[] = [];
  for (const [column, cell] of cells.entries()) {
    if (cell.getWidth() === 0) continue;
    const text = cell.getChars() || " ";
    const fill = (cell.isFgPalette() && theme.colours[cell.getFgColor() % 8]) || theme.foreground;
    const inverse = cell.isInverse() !== 0;
    const style =
      (cell.isBold() ? ' font-weight="bold"' : "") + (cell.isDim() ? ' opacity=".55"' : "");
    const last = runs.at(-1);
    const isLike = last?.style === style && last.fill === fill && last.inverse === inverse;
    // Each word is placed by itself, so the columns hold in any font.
    const goesOn =
      isLike &&
      shapeOf(last.text.charAt(0)) === shapeOf(text) &&
      last.text.startsWith(" ") === (text === " ");
    if (goesOn) {
      last.text += text;
      last.cells += cell.getWidth();
    } else runs.push({ text, cells: cell.getWidth(), column, style, fill, inverse });
  }
  return runs;
}

function draw(
  { text, cells, column, style, fill, inverse }: Run,
  row: number,
  theme: Theme,
): string {
  const [x, y] = [column * WIDTH, row * HEIGHT];
  const characters = [...text];
  const shape = shapeOf(text.charAt(0));
  if (shape === "stroke") {
    const path = characters.map(
      (each, at) => `M${x + (at + 0.5) * WIDTH} ${y + HEIGHT / 2}${STROKES[each]}`,
    );
    const merged = /^─+$/.test(text) ? [`M${x} ${y + HEIGHT / 2}h${cells * WIDTH}`] : path;
    return `<path d="${merged.join("")}" fill="none" stroke="${fill}"${style}/>`;
  }
  const rect = (
    left: number,
    inset: number,
    width: number,
    rest: string,
    drop: number = 0,
  ): string =>
    `<rect x="${left}" y="${y + inset + drop}" width="${width}" height="${HEIGHT - 2 * inset - drop}" fill="${fill}" shape-rendering="crispEdges"${rest}/>`;
  if (shape === "block") {
    return [...text.matchAll(/(.)\1*/g)]
      .map(({ 0: same, 1: each = "", index }) => {
        const shade = SHADES.indexOf(each) + 1;
        const part = (EIGHTHS.indexOf(each) + 1 || 8) / 8;
        const drop = 2 * (8 - (SPARKS.indexOf(each) + 1 || 8));
        return rect(
          x + index * WIDTH,
          2,
          same.length * WIDTH * part,
          shade > 0 ? ` opacity="${shade / 4}"` : "",
          drop,
        );
      })
      .join("");
  }
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const words = `<text x="${x}" y="${y + 14}" fill="${inverse ? theme.background : fill}"${style}>${escaped}</text>`;
  return (inverse ? rect(x, 0, cells * WIDTH, "") : "") + (text.trim() === "" ? "" : words);
}

/** What a terminal shows now, as the rows of a picture. */
export function capture({ buffer, cols, rows }: Terminal, theme: Theme): string[] {
  return Array.from({ length: rows }, (_, row) => {
    const cells = Array.from(
      { length: cols },
      (_, at) => buffer.active.getLine(row)?.getCell(at) ?? [],
    ).flat();
    return runsOf(cells, theme)
      .map((run) => draw(run, row, theme))
      .join("");
  });
}

/** The captured screens, one above the other. */
export function toSvg(screens: readonly (readonly string[])[], cols: number, theme: Theme): string {
  const width = cols * WIDTH + 2 * MARGIN;
  let top = 0;
  const groups = screens.map((rows) => {
    const height = rows.length * HEIGHT + 2 * MARGIN;
    const group = `<rect y="${top}" width="${width}" height="${height}" rx="8" fill="${theme.background}"/>\n<g transform="translate(${MARGIN} ${top + MARGIN})">\n${rows.join("\n")}\n</g>`;
    top += height + MARGIN;
    return group;
  });
  const size = `width="${width}" height="${top - MARGIN}" viewBox="0 0 ${width} ${top - MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONT}" font-size="15">\n<title>steerlog on its invented demo data</title>\n${groups.join("\n")}\n</svg>\n`;
}
