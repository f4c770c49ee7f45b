/** The id of a failure's element. No two checks share one, and it needs no escaping in a URL or a selector. */
export function anchorOf(checkId: string): string {
  return `failure-${checkId.replace(/[^A-Za-z0-9-]/g, (character) => `_${character.charCodeAt(0).toString(16)}_`)}`;
}

/** Opens a failure and goes to it. The URL stays as it is, since an app may keep its own state there. */
export function revealFailure(checkId: string): void {
  const failure = document.getElementById(anchorOf(checkId));
  for (let fold = failure?.closest('details'); fold; fold = fold.parentElement?.closest('details')) fold.open = true;
  failure?.scrollIntoView();
  failure?.querySelector('summary')?.focus({ preventScroll: true });
}
