import { group, rollup } from 'd3-array';
import { union, uniq } from 'es-toolkit';
import { count } from '../../api/words.ts';
import { PENDING_POINTS } from '../../core/marking/report.ts';
import { ownItemsOf } from '../classroom/tables.ts';
import type { Moment, Placed } from './live-results.ts';
import { takesHints } from './play/hints.ts';
import { canPlay } from './play/player.ts';
import { fullNameOf } from './student-view.ts';
import type { ClassView, ItemView } from './views.ts';

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

export function classViewOf(moment: Moment, marker: string): ClassView {
  const { version, plan, said, objections, students } = moment;
  const markers = group(said.sources.markers, ({ slug }) => slug);
  return {
    version,
    title: plan.assignment.title,
    marker,
    items: itemViewsOf(moment),
    students: [...students]
      .map(([slug, placed]) => ({
        ...{ slug, name: placed.record.name, id: placed.record.id, total: placed.row.total },
        fullName: fullNameOf(moment, placed.record),
        needs: needsOf(placed, moment),
        markers: uniq(markers.get(slug)?.map((own) => own.marker) ?? []),
      }))
      .sort((a, b) => byName(a.fullName ?? a.name, b.fullName ?? b.name) || byName(a.slug, b.slug)),
    problems: [...objections.flatMap(({ text, holds }) => (holds.length === 0 ? text : [])), ...said.remarks],
    canPlay: canPlay(plan.assignment),
    takesHints: takesHints(plan.assignment),
  };
}

export function itemViewsOf({ said: { sources } }: Moment): ItemView[] {
  const used = [...sources.entries.values()].flatMap((entries) =>
    uniq(entries.flatMap(({ word }) => word.itemised?.items.map(({ id }) => id) ?? [])),
  );
  const uses = rollup(
    used,
    ({ length }) => length,
    (id) => id,
  );
  return [...sources.context.items.values()].map(({ id, mark, points, text, problem }) => ({
    ...{ id, mark, points, text, problem },
    uses: uses.get(id) ?? 0,
  }));
}

/** What keeps a cell of the gradebook blank, and extra credit that a student would otherwise miss. */
function needsOf({ row, isRegrading }: Placed, { plan, said }: Moment): string[] {
  const isDisputed = said.sources.entries.get(row.slug)?.some((entry) => entry.isDisputed);
  const isPending = row.questions?.some(({ kind }) => kind === PENDING_POINTS);
  const own = row.failure ? 'grader failed' : row.status === 'not-built' ? 'not built' : 'a decision';
  const isOpen = ownItemsOf(row).length > 0;
  return [
    isRegrading && 'being graded',
    row.holds && (isDisputed ? 'markers disagree' : 'held back'),
    isOpen && (isPending && own === 'a decision' ? `${count(row.pending, 'point')} pending` : own),
    ...union(Object.keys(plan.assignment.manual), row.suggested ?? []).filter(
      (mark) => typeof row.manual[mark] !== 'number',
    ),
  ].filter((need) => typeof need === 'string');
}
