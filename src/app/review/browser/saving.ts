import { isEqual } from 'es-toolkit';
import { messageOf } from '../../../api/errors.ts';
import type { Change, ItemChange } from '../changes.ts';
import type { ClassView, Saved, StudentView } from '../views.ts';
import { inTurn, refreshShown, show, takeClass, takeStudent } from './loading.ts';
import { Mishap, post, Refusal } from './server.ts';
import { state, tell, update } from './state.ts';

const TYPED: Change['kind'][] = ['cells', 'start', 'line', 'hints'];

/** Says whether it was saved. */
export function save(student: StudentView, change: Change): Promise<boolean> {
  const isLeftBehind = (): boolean => TYPED.includes(change.kind) && state.slug !== student.slug;
  return sending(`${student.report.submission}: ${wordsOf(change)}`, () => sendUndoably(student, change), isLeftBehind);
}

/** A new item is given to the student for whom it was made. */
export function saveItem(change: ItemChange, student: StudentView): Promise<boolean> {
  return sending(`the item "${change.text}"`, async () => {
    const saved = await post<{ id: string; class: ClassView }>(['items'], change);
    takeClass(saved.class);
    if (change.id === undefined) await sendUndoably(student, { kind: 'toggle', item: saved.id });
  });
}

/** It goes to the student whose change it undoes. */
export function undoLast(): Promise<boolean> {
  const shown = state.slug;
  return sending('undoing the last change', async () => {
    const last = state.undos.pop();
    if (!last) throw new Refusal('There is nothing to undo.');
    // It was this very change that had other work graded.
    const isOfUse = last.change.kind === 'cells' && 'use' in last.change.cells;
    const about = (isOfUse && state.students.get(last.slug)?.about) || last.about;
    await send(last.slug, about, last.change).catch((error) => {
      if (error instanceof Mishap) state.undos.push(last);
      throw error;
    });
    if (last.slug !== shown) show(last.slug);
  });
}

export function askForFeedback(): Promise<boolean> {
  return sending('asking for feedback.zip', () => post(['feedback'], {}));
}

async function sendUndoably({ slug, about }: StudentView, change: Change): Promise<void> {
  const undo = await (change.kind === 'toggle' ? sendToggle : send)(slug, about, change);
  if (undo) state.undos.push({ slug, about, change: undo, undoes: change });
}

/** An item that is taken straight back is undone, which leaves the mark as it was, given or not. */
async function sendToggle(slug: string, about: string, change: Change): Promise<Change | undefined> {
  const last = state.undos.at(-1);
  if (last?.slug === slug && last.about === about && isEqual(last.undoes, change)) {
    try {
      return await send(slug, about, last.change);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return send(slug, about, change);
}

async function send(slug: string, about: string, change: Change): Promise<Change | undefined> {
  const saved = await post<Saved>(['students', slug], { about, change });
  takeClass(saved.class);
  takeStudent(saved.student);
  return saved.undo;
}

async function sending(what: string, request: () => Promise<unknown>, isLeftBehind?: () => boolean): Promise<boolean> {
  update({ saving: state.saving + 1, notice: undefined });
  try {
    await inTurn(async () => {
      await request();
      if (state.progress && state.progress.state !== 'partial')
        state.progress = { ...state.progress, state: 'updating', files: [] };
    });
    return true;
  } catch (error) {
    const refusal = `Not saved (${what}). ${messageOf(error)}`;
    if (!(error instanceof Refusal)) update({ isCutOff: true, unsaved: [...state.unsaved, what] });
    else if (isLeftBehind?.()) update({ refused: [...state.refused, refusal] });
    else tell(refusal, true);
    return false;
  } finally {
    update({ saving: state.saving - 1 });
    if (!state.isCutOff) refreshShown();
  }
}

function wordsOf(change: Change): string {
  switch (change.kind) {
    case 'cells':
      return (
        Object.entries(change.cells)
          .flatMap(([column, text]) => (text ? `${column} "${text}"` : []))
          .join(', ') || 'clearing an entry'
      );
    case 'start':
      return `${change.mark} "${change.start}"`;
    case 'toggle':
      return `the item ${change.item}`;
    case 'suggested':
      return 'the suggested marks';
    case 'full':
      return 'full marks';
    case 'verdict':
      return `${change.passes ? 'passing' : 'failing'} ${Array.isArray(change.rules) ? change.rules.join(', ') : change.rules === 'all' ? 'every rule' : 'a rule'}`;
    case 'accept':
      return 'letting the grade stand';
    case 'overrule':
      return `overruling ${change.tokens.join(', ')}`;
    case 'withdraw':
      return `withdrawing ${change.topics.join(', ')}`;
    case 'line':
      return `${change.file}:${change.line} "${change.text}"`;
    case 'hints':
      return 'the hints';
  }
}
