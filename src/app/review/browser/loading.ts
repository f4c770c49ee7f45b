import { sortBy, union } from 'es-toolkit';
import pLimit from 'p-limit';
import { messageOf } from '../../../api/errors.ts';
import type { ClassView, News, QueueRow, SourceView, StudentView } from '../views.ts';
import { UNSAVED } from './field.tsx';
import { get, Refusal } from './server.ts';
import { listedRows, state, tell, update } from './state.ts';

const POLL_MS = { updating: 500, otherwise: 2000 };
const MOST_KEPT = 30;
const UNSAVED_WARNING = 'Something that you typed for this student is not saved. Do that again to leave it behind.';

/** Reads and saves share it, so that no old answer is drawn over a newer one. */
export const inTurn = pLimit(1);

/** The class's version at which each student was fetched. */
const fetchedAt = new Map<string, string>();

export async function keepPolling(): Promise<void> {
  await inTurn(poll).catch(complain);
  setTimeout(keepPolling, state.progress?.state === 'updating' ? POLL_MS.updating : POLL_MS.otherwise);
}

/** Text that is not saved, and not on its way, is left behind only at the second asking. */
export function turnTo(slug: string): void {
  const isUnsaved = state.saving === 0 && document.querySelector(`[${UNSAVED}]`);
  if (isUnsaved && slug !== state.slug && state.notice?.text !== UNSAVED_WARNING) tell(UNSAVED_WARNING);
  else show(slug);
}

export function show(slug: string): void {
  history.replaceState(null, '', `#${encodeURIComponent(slug)}`);
  update({ slug, editedItem: undefined, notice: state.notice?.isTrouble ? state.notice : undefined });
  document.querySelector('#queue [aria-current]')?.scrollIntoView({ block: 'nearest' });
  refreshShown();
}

/** The next in the list who needs a person, going round to its start. */
export function nextInNeed(): QueueRow | undefined {
  const all = state.class?.students ?? [];
  const listed = new Set(listedRows());
  const at = all.findIndex(({ slug }) => slug === state.slug);
  return [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))].find(
    (row) => listed.has(row) && row.needs.length > 0,
  );
}

/** Items keep the places, and so the keys, that they had when this page first saw them. */
export function takeClass(view: ClassView): void {
  const order = union(
    state.class?.items.map(({ id }) => id) ?? [],
    view.items.map(({ id }) => id),
  );
  state.class = { ...view, items: sortBy(view.items, [({ id }) => order.indexOf(id)]) };
}

export function takeStudent(student: StudentView): void {
  state.students.delete(student.slug);
  state.students.set(student.slug, student);
  fetchedAt.set(student.slug, state.class?.version ?? '');
  for (const slug of [...state.students.keys()].slice(0, -MOST_KEPT).filter((own) => own !== state.slug))
    for (const kept of [state.students, state.sources, fetchedAt]) kept.delete(slug);
}

/** The next student is fetched ahead, so that going there waits for nothing. */
export function refreshShown(): void {
  inTurn(() => fetchStudent(state.slug))
    .then(() => inTurn(() => fetchStudent(nextInNeed()?.slug)))
    .catch(complain);
}

async function poll(): Promise<void> {
  const news = await get<News>(['class'], { known: state.class?.version ?? '' });
  if (news.class) takeClass(news.class);
  update({ progress: news.progress, isCutOff: false, trouble: undefined });
  const rows = state.class?.students ?? [];
  if (rows.some(({ slug }) => slug === state.slug)) return refreshShown();
  const named = rows.find(({ slug }) => `#${encodeURIComponent(slug)}` === location.hash);
  const first = named ?? nextInNeed() ?? rows[0];
  if (first) show(first.slug);
}

async function fetchStudent(slug: string | undefined): Promise<void> {
  if (slug === undefined) return;
  if (fetchedAt.get(slug) !== state.class?.version) {
    takeStudent(await get<StudentView>(['students', slug]));
    update();
  }
  const about = state.students.get(slug)?.about ?? '';
  if (state.sources.get(slug)?.about === about) return;
  state.sources.set(slug, { ...(await get<SourceView>(['students', slug, 'source'])), about });
  update();
}

function complain(error: unknown): void {
  update(error instanceof Refusal ? { trouble: messageOf(error) } : { isCutOff: true });
}
