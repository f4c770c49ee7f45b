import { folded, searchWords } from '../../report/html/parts/search-words.ts';
import type { Change } from '../changes.ts';
import type { ClassView, Progress, QueueRow, SourceView, StudentView } from '../views.ts';

export type Tab = 'findings' | 'points' | 'play' | 'hints';

export interface State {
  class?: ClassView;
  progress?: Progress;
  /** The student on show, who may still be loading. */
  slug?: string;
  students: Map<string, StudentView>;
  /** By slug, with the `about` that it was fetched for. */
  sources: Map<string, SourceView & { about: string }>;
  search: string;
  tab: Tab;
  /** The source has the room of the evidence too. */
  isSourceTall?: boolean;
  dialog?: 'help' | 'alike' | 'hand-back';
  /** The open form: a new object at each opening, with no id for a new item. */
  editedItem?: { id?: string };
  /** What a field held when it went under the marker's hands. The rest of that text must not be taken for keys. */
  cutText?: string;
  notice?: { text: string; isTrouble: boolean };
  /** How many changes are on their way. */
  saving: number;
  isCutOff: boolean;
  /** Why the results cannot be read just now, such as a marks file that was saved as a workbook. */
  trouble?: string;
  /** Changes that the server never confirmed, in words. */
  unsaved: string[];
  /** Typed text that was refused after the marker had gone on to another student. It stays until Esc. */
  refused: string[];
  undos: { slug: string; about: string; change: Change; undoes: Change }[];
}

export const state: State = {
  students: new Map(),
  sources: new Map(),
  search: '',
  tab: 'findings',
  saving: 0,
  isCutOff: false,
  unsaved: [],
  refused: [],
  undos: [],
};

let draw = (): void => {};
let isDrawing = false;

export function drawWith(render: () => void): void {
  draw = render;
}

/** Draws at once, so that a key can open a field and put the focus there before the next key comes. */
export function update(changed: Partial<State> = {}): void {
  Object.assign(state, changed);
  // Drawing can take a field away, which then saves.
  if (isDrawing) {
    queueMicrotask(update);
    return;
  }
  isDrawing = true;
  try {
    draw();
  } finally {
    isDrawing = false;
  }
}

export function tell(text: string, isTrouble = false): void {
  update({ notice: { text, isTrouble } });
}

export function shownStudent(): StudentView | undefined {
  return state.students.get(state.slug ?? '');
}

/** Those whose name, id, needs or markers hold every word of the search. */
export function listedRows(): QueueRow[] {
  const words = searchWords(state.search);
  const rows = state.class?.students ?? [];
  if (words.length === 0) return rows;
  return rows.filter(({ name, fullName, id, needs, markers }) => {
    const text = folded([name, fullName, id, ...needs, ...markers.map((marker) => `@${marker}`)].join(' '));
    return words.every((word) => text.includes(word));
  });
}
