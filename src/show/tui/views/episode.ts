import type { Episode } from "../../../audit/episodes/episode.js";
import { timeOf } from "../../../lib/text/days.js";
import { KEYS, type ShownMessage } from "../auditor/catalogue.js";
import type { Data } from "../data.js";
import { relabelKey } from "../dialogs/relabel.js";
import { browse, searched } from "../parts/browser.js";
import { confirm, split } from "../parts/episode-edits.js";
import { conversationKey, costOf, messageDetail } from "../parts/label.js";
import { gistOf } from "../parts/message.js";
import { notice } from "../parts/notice.js";
import type { Context, View } from "../state.js";
import { itemsWithKey } from "../table.js";
import { shortDay } from "../text/dates.js";
import { bold, dim, fit, line, type Span, span } from "../text/line.js";
import { acceptKey, mergeKey } from "./episodes.js";

/** Every message from its first report on, in its sessions and in those that continue them. */
function messagesOf({ sessions, at }: Episode, { catalogue, messages }: Data): ShownMessage[] {
  const later = sessions.flatMap((id) => itemsWithKey(catalogue.sessions, KEYS.continues(id)));
  return [...new Set([...sessions, ...later.map(({ id }) => id)])]
    .flatMap((id) => messages.inSession(id))
    .filter((message) => message.at >= at && message.resendOf === null)
    .sort((a, b) => a.at - b.at);
}

function roleOf({ id }: ShownMessage, episode: Episode, { lists }: Data): Span {
  if (id === episode.confirmedBy) return span("✓ confirms", "good");
  const [reported] = itemsWithKey(lists.episodes, id);
  return reported?.id === episode.id
    ? span("● report", "key")
    : dim(reported ? `  in ${reported.id}` : "");
}

/** One episode, message by message. It is where the person splits it or marks its confirmation. */
export function episodeView(context: Context): View {
  const { state, data } = context;
  const [episode] = state.page.ids.flatMap((id) => itemsWithKey(data.lists.episodes, id));
  if (!episode) {
    const why =
      "This message reports no defect, or one that was first reported outside the filter. Esc goes back.";
    return notice(context, line(bold("Defect")), why);
  }
  const items = searched(messagesOf(episode, data), state.page, ({ text }) => [text]);
  return browse(context, {
    title: episode.id,
    note: costOf(episode),
    items,
    empty: "This defect's messages are gone.",
    placeOf: (followed) => items.findIndex(({ id }) => id === followed),
    row: (message) =>
      line(
        dim(`${shortDay(message.at)} ${timeOf(message.at)} `),
        fit(roleOf(message, episode, data), 11),
        gistOf(message),
      ),
    detail: (message, width) => messageDetail(message, context, width),
    keys: (message) => [
      {
        keys: ["s"],
        hint: "split here",
        help: "start a new defect at this report",
        needsCurrent: true,
        run: () => split(context, episode, message),
      },
      {
        keys: ["c"],
        hint: episode.confirmedBy === message.id ? "unconfirm" : "confirms",
        help: "mark this as the message that says it works, or take the mark off",
        needsCurrent: true,
        run: () => confirm(context, episode, message),
      },
      acceptKey(context, episode),
      mergeKey(context, episode),
      relabelKey(message),
      conversationKey(context, message.session, message.id),
    ],
  });
}
