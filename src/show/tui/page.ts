export const TABS = [
  "overview",
  "moments",
  "episodes",
  "claims",
  "sessions",
  "review",
  "change",
  "tasks",
] as const;

export type Tab = (typeof TABS)[number];
export type ViewName = Tab | "episode" | "conversation";

/** Which items a list holds. */
export interface Query {
  /** One of the view's own subsets. With none, its first. */
  readonly subset?: string;
  readonly phase?: string;
  readonly category?: string;
  readonly family?: string;
  /** The messages behind a figure: these very ones, or those in the filter that have a tag. */
  readonly behind?: { readonly name: string } & (
    | { readonly ids: readonly string[] }
    | { readonly tag: string }
  );
}

/** A view, and the person's place in it. */
export interface Page {
  readonly view: ViewName;
  readonly cursor: number;
  /** A message that the cursor stays with while the list changes, until the person moves. */
  readonly follow: string | null;
  /** Lines from where the text beside or under the cursor starts. */
  readonly scroll: number;
  readonly search: string;
  readonly query: Query;
  /** What the page is about: a conversation's session, or an episode's reports. */
  readonly ids: readonly string[];
}

export function tabOf(view: ViewName): Tab {
  if (view === "episode") return "episodes";
  return view === "conversation" ? "sessions" : view;
}
