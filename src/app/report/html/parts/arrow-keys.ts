// One listener for all the replays of a page, so that a key moves one of them at most.

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
const FIELDS = 'input, textarea, select, [contenteditable]';

const replays = new Map<Element, (by: number) => void>();

/** Lets ← and → move a replay while it is in sight. Returns what ends that. */
export function followArrowKeys(replay: Element, step: (by: number) => void): () => void {
  replays.set(replay, step);
  document.addEventListener('keydown', onKey);
  return () => replays.delete(replay);
}

function onKey(event: KeyboardEvent): void {
  const by = STEPS[event.key];
  const isTyping = event.target instanceof Element && event.target.closest(FIELDS);
  const isChord = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!by || isTyping || isChord || event.defaultPrevented) return;
  const replay = watchedReplay();
  if (!replay) return;
  event.preventDefault();
  replays.get(replay)?.(by);
}

/** Of those in sight: the one whose failure has the focus, or else the one that shows most. */
function watchedReplay(): Element | undefined {
  const inSight = [...replays.keys()]
    .filter((replay) => heightInSight(replay) > 0)
    .sort((a, b) => heightInSight(b) - heightInSight(a));
  return inSight.find((replay) => (replay.closest('.failure') ?? replay).matches(':focus-within')) ?? inSight[0];
}

function heightInSight(replay: Element): number {
  if (replay.closest('details:not([open])')) return 0;
  const boxes = [replay, ...scrollingPanesAround(replay)].map((element) => element.getBoundingClientRect());
  return Math.min(innerHeight, ...boxes.map(({ bottom }) => bottom)) - Math.max(0, ...boxes.map(({ top }) => top));
}

function scrollingPanesAround({ parentElement: parent }: Element): Element[] {
  if (!parent || parent === document.body) return [];
  return [...(getComputedStyle(parent).overflowY === 'visible' ? [] : [parent]), ...scrollingPanesAround(parent)];
}
