import { UserError } from "../lib/errors.js";
import type { Repository } from "../lib/git/repository.js";
import { once } from "../lib/once.js";
import type { PanelRequest } from "../live/panel/brief.js";
import { pastDefectsIn } from "../live/panel/past-defects.js";
import type { LogOptions } from "./options.js";

/** Finds the person's past defects in some files. The logs are read once, at the first call. */
export function pastDefectsOf(
  repository: Repository,
  who: string,
  paths: string[] = [],
  options: LogOptions = { store: true },
): PanelRequest["pastDefects"] {
  const audit = once(async () => {
    const { filterOf, openFromCli, warn } = await import("./open.js");
    try {
      return (await openFromCli(paths, options)).audit(filterOf(options));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warn(`The ${who} get no past defects. ${error.message.split(/(?<=\.) /)[0]}`);
      return null;
    }
  });
  return async (files) => {
    const known = await audit();
    return known ? pastDefectsIn(known, repository, files) : [];
  };
}
