import { gitOrNull } from "./git.js";

/** Who the person is, where their environment says so. Git's other variables are never passed on. */
export function identityVariables(): NodeJS.ProcessEnv {
  const isIdentity = (name: string): boolean =>
    /^GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)$/.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => isIdentity(name)));
}

/** Flags that make a commit the person's, or steerlog's where git does not know who they are. */
export function identityFlags(folder: string): string[] {
  const { GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email } = process.env;
  if (!(name && email) && gitOrNull(folder, ["var", "GIT_COMMITTER_IDENT"]) !== null) return [];
  return [
    "-c",
    `user.name=${name || "steerlog"}`,
    "-c",
    `user.email=${email || "steerlog@localhost"}`,
  ];
}
