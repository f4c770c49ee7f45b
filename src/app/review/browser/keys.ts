import { uniq } from 'es-toolkit';
import type { Change } from '../changes.ts';
import type { StudentView } from '../views.ts';
import { nextInNeed, turnTo } from './loading.ts';
import { save, undoLast } from './saving.ts';
import { urlOf } from './server.ts';
import { listedRows, type State, shownStudent, state, type Tab, tell, update } from './state.ts';

export interface Key {
  /** As `KeyboardEvent.key` has them. */
  keys: string[];
  does: string;
  run(key: string): void;
}

export const ITEM_KEYS = [...'123456789'];

/** By the heading that the help gives them. */
export const KEYS: Record<string, Key[]> = {
  Students: [
    { keys: ['n'], does: 'Next student who needs a person', run: showNextInNeed },
    { keys: ['j', 'k'], does: 'Down or up the list', run: (key) => step(key === 'j' ? 1 : -1) },
    { keys: ['/'], does: 'Search by name, need or @marker', run: () => focus('#search') },
  ],
  Marks: [
    { keys: ['a'], does: 'Accept the suggested marks', run: saving({ kind: 'suggested' }) },
    { keys: ['g'], does: 'Give full marks where there is no mark yet', run: saving({ kind: 'full' }) },
    { keys: ['m'], does: 'Type a mark', run: () => focus('.mark.lacking input[type=text]', '.mark input[type=text]') },
    { keys: ITEM_KEYS, does: 'Give or take back an item', run: toggleItem },
    { keys: ['i'], does: 'Make a new item', run: () => opening({ editedItem: {} }, '#item-form input') },
    { keys: ['e'], does: 'Go to the items, to change one for everyone', run: () => focus('.edit-item') },
    { keys: ['c'], does: 'Comment on the whole', run: () => focus('#comment') },
    { keys: ['u'], does: 'Undo', run: undoLast },
  ],
  Decisions: [
    {
      keys: ['p', 'f'],
      does: 'Pass or fail the first pending rule',
      run: (key) => saving({ kind: 'verdict', rules: 'first', passes: key === 'p' })(),
    },
    {
      keys: ['P', 'F'],
      does: 'Pass or fail every pending rule',
      run: (key) => saving({ kind: 'verdict', rules: 'all', passes: key === 'P' })(),
    },
    { keys: ['y'], does: 'Yes, the grade stands', run: saving({ kind: 'accept' }) },
    { keys: ['d'], does: 'Adjust, override, lateness, or what is graded', run: openDecisions },
    { keys: ['w'], does: 'Where markers disagree, let my entry win', run: () => withStudent(overruleOthers) },
  ],
  'The work': [
    {
      keys: ['l'],
      does: 'Go to the source: ↑ ↓ move, Enter comments, [ ] change file, , . go between marked lines',
      run: () => focus('#code'),
    },
    { keys: ['z'], does: 'Give the source the whole height', run: () => update({ isSourceTall: !state.isSourceTall }) },
    { keys: ['r'], does: 'Failures and questions; ← → step a replay', run: showing('findings', '#evidence') },
    { keys: ['x'], does: 'Where the points went, and the hidden names', run: showing('points', '#evidence') },
    { keys: ['t'], does: 'Try their program', run: showing('play', '#typed') },
    { keys: ['h'], does: "Answer the referee's question, and regrade", run: showing('hints', '#hints') },
    {
      keys: ['o', 'v'],
      does: 'The oral sheet; the page that the student gets',
      run: (key) => withStudent(({ slug }) => open(urlOf([key === 'o' ? 'oral' : 'page', slug]))),
    },
  ],
  'The class': [
    { keys: ['s'], does: 'Similar pairs', run: () => update({ dialog: 'alike' }) },
    { keys: ['b'], does: 'Hand back: the gradebook and the feedback', run: () => update({ dialog: 'hand-back' }) },
    { keys: ['?'], does: 'These keys', run: () => update({ dialog: 'help' }) },
  ],
};

/** Held down, only these go on: a key that saves would otherwise mark faster than anyone reads. */
const REPEATING = ['j', 'k'];
const FIELDS = 'input[type=text], input[type=search], textarea, select';

export function onKey(event: KeyboardEvent): void {
  const { key, target } = event;
  const field = target instanceof HTMLElement && target.matches(FIELDS) ? target : undefined;
  if (event.defaultPrevented || event.isComposing || state.dialog) return;
  if (key === 'Escape') {
    field?.blur();
    update({ notice: undefined, editedItem: undefined, cutText: undefined, refused: [] });
  }
  const found = Object.values(KEYS)
    .flat()
    .find(({ keys }) => keys.includes(key));
  if (!found || field || state.cutText !== undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.includes(key)) found.run(key);
}

/** Draws the page, and pauses the keys if that takes away the field that has the focus. */
export function sparingTyping(draw: () => void): void {
  const field = document.activeElement;
  draw();
  if (field?.matches(FIELDS) && !field.isConnected) update({ cutText: (field as HTMLInputElement).value });
}

/** Puts the focus back in a form that was refused, unless the marker has gone on to type elsewhere. */
export function returnTo(field: HTMLElement | null): void {
  if (!document.activeElement?.matches(FIELDS)) field?.focus();
}

export function focus(...selectors: string[]): void {
  const element = selectors.map((selector) => document.querySelector<HTMLElement>(selector)).find(Boolean);
  element?.focus();
  if (element instanceof HTMLInputElement) element.select();
}

export function overruleOthers(student: StudentView): void {
  const disputed = student.entries.filter(({ isDisputed }) => isDisputed);
  const mine = disputed.filter(({ isMine }) => isMine);
  const others = disputed.filter(({ topic, text }) => mine.some((own) => own.topic === topic && own.text !== text));
  if (others.length === 0) tell('No entry of yours is in dispute here.');
  else save(student, { kind: 'overrule', tokens: uniq(others.map(({ token }) => token)), isOverruled: true });
}

function withStudent(act: (student: StudentView) => unknown): void {
  const student = shownStudent();
  if (student) act(student);
  else tell('That key did nothing, since this student is still loading.', true);
}

function saving(change: Change): () => void {
  return () => withStudent((student) => save(student, change));
}

function opening(changed: Partial<State>, selector: string): void {
  update(changed);
  focus(selector);
}

function showing(tab: Tab, selector: string): () => void {
  return () => opening({ tab, isSourceTall: false }, selector);
}

function openDecisions(): void {
  document.querySelector('#decisions')?.setAttribute('open', '');
  focus('#decisions input');
}

function toggleItem(key: string): void {
  const item = state.class?.items[ITEM_KEYS.indexOf(key)];
  if (item) saving({ kind: 'toggle', item: item.id })();
  else tell(`There is no item ${key}. Press i to make one.`);
}

function showNextInNeed(): void {
  const next = nextInNeed();
  if (next) turnTo(next.slug);
  else if (state.search)
    tell('Nobody else in this search needs a person. Press / and Esc to clear it, or b to hand back.');
  else tell('Nobody else needs a person. Press b to hand back.');
}

function step(by: number): void {
  const rows = listedRows();
  const next = rows[Math.max(0, rows.findIndex(({ slug }) => slug === state.slug) + by)];
  if (next) turnTo(next.slug);
}
