// Types are only guessed, so some of our pieces may not compile. This decides which to do without.

import { group } from 'd3-array';
import { LABELS } from './instrument.ts';
import type { SitePlan } from './sites.ts';

/** An error inside a template is reported in the library, with a note on where it was used. */
const BLAMED = /^grade-[\w-]+(?=:.*\b(?:error|required from here|requested here)\b)/gm;

/** The labels to leave out after a failed compile: more of them, the more compiles have `failed` before it. */
export function piecesToRefuse({ sites, menus }: SitePlan, messages: string, failed: number): string[] {
  const named = new Set(messages.match(BLAMED));
  if (failed === 0 && named.size > 0) return [...named];
  // An error may lie a little after the label of its piece, under another's. It is still in the same function.
  const inFunctions = [...group(sites, (site) => site.function).values()]
    .map((own) =>
      own.flatMap((site) => [LABELS.site(site), ...site.alternatives.map((_, at) => LABELS.alternative(site, at))]),
    )
    .filter((labels) => labels.some((label) => named.has(label)))
    .flat();
  // A compiler reports some errors only once, so naming the terms one by one may never end.
  const keepsMenus = failed === 1 && named.size > 0 && [...named].every((label) => inFunctions.includes(label));
  return [...inFunctions, ...(keepsMenus ? [] : menus.map(({ id }) => LABELS.menu(id)))];
}
