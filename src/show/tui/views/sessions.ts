import { counted, whole } from "../../../lib/text/count.js";
import type { SessionRow } from "../auditor/lists.js";
import type { Data } from "../data.js";
import { browse, ROOMY } from "../parts/browser.js";
import type { Detail } from "../parts/detail.js";
import { conversationKey } from "../parts/label.js";
import { GUTTER, gistOf } from "../parts/message.js";
import { resumeKey, resumeText } from "../parts/resume.js";
import { ALL } from "../parts/subsets.js";
import type { Context, View } from "../state.js";
import { select } from "../table.js";
import { dayAndTime, shortDay } from "../text/dates.js";
import { bold, brief, clip, dim, dotted, fit, type Line, line, span } from "../text/line.js";
import { hang } from "../text/wrap.js";
import { messageRow } from "./moments.js";

function titleOf({ info, first }: SessionRow, data: Data): string {
  if (info.title !== null) return brief(info.title);
  const message = data.messages.find(first.id);
  return message ? gistOf(message) : "";
}

function columnsOf(width: number): string {
  return `began  project       ${width < ROOMY ? "" : " msgs moments"}`;
}

function rowOf(row: SessionRow, data: Data, width: number): Line {
  const { info, first, messages, moments } = row;
  return line(
    dim(shortDay(first.at)),
    " ",
    fit(info.project, 14),
    width >= ROOMY && whole(messages).padStart(5),
    width >= ROOMY && span(whole(moments).padStart(8), moments > 0 ? "accent" : "dim"),
    "  ",
    titleOf(row, data),
  );
}

function detailOf(row: SessionRow, data: Data, width: number): Detail {
  const { info, first, messages, moments, named } = row;
  const facts = dotted(
    `${counted(messages, "message")}, ${whole(moments)} labelled as moments`,
    first.branch,
    ...info.pullRequests.map(({ repository, number }) => `${repository}#${number}`),
    info.continues !== null && "continues an earlier session",
  );
  const hidden = moments - named.length;
  return {
    title: line(bold(dayAndTime(first.at)), ` · ${info.project}`),
    body: [
      clip(line(bold(titleOf(row, data))), width),
      ...hang(dim("resume"), GUTTER, resumeText(info, data), width),
      ...hang(dim("holds"), GUTTER, facts, width),
      [],
      ...named
        .flatMap((id) => data.messages.find(id) ?? [])
        .map((message) => clip(messageRow(message, data.taxonomy, width), width)),
      ...(hidden > 0 ? [line(dim(`and ${whole(hidden)} more`))] : []),
    ],
  };
}

export function sessionsView(context: Context): View {
  const { state, data } = context;
  return browse(context, {
    title: "Sessions",
    items: select(data.lists.sessions, ALL, state.page.search),
    empty: data.lists.nothing ?? "No session here holds a message of yours.",
    columns: columnsOf,
    row: (row, width) => rowOf(row, data, width),
    detail: (row, width) => detailOf(row, data, width),
    keys: ({ info, first }) => [conversationKey(context, info.id, first.id), resumeKey(info, data)],
  });
}
