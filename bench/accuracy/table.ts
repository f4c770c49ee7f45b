import { quantile } from 'd3-array';
import { FIGURES, wasUndone } from './figures.ts';
import { KINDS } from './planting.ts';
import type { Slip } from './sampling.ts';

const NOTHING = '–';

export function markdownTable(slips: Slip[]): string {
  const groups: Record<string, Slip[]> = {
    All: slips,
    Undone: slips.filter(wasUndone),
    'Not undone': slips.filter((slip) => !wasUndone(slip)),
    ...Object.fromEntries(KINDS.map((kind) => [kind, slips.filter((slip) => slip.kind === kind)])),
  };
  const row = (title: string, cell: (group: Slip[]) => string) => [title, ...Object.values(groups).map(cell)];
  return [
    ['Figure', ...Object.keys(groups)],
    row('---', () => '---'),
    row('Slips', (group) => `${group.length}`),
    row('Undone by the edit search', (group) => share(group.map(wasUndone))),
    ...FIGURES.map((figure) => row(figure.title, (group) => share(group.flatMap(figure.answers)))),
    row('Time beside compiling, median', (group) => timeRatio(group, 0.5)),
    row('Time beside compiling, 90th percentile', (group) => timeRatio(group, 0.9)),
  ]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function share(answers: boolean[]): string {
  if (answers.length === 0) return NOTHING;
  const count = answers.filter(Boolean).length;
  return `${count}/${answers.length} (${((100 * count) / answers.length).toFixed(1)}%)`;
}

function timeRatio(slips: Slip[], fraction: number): string {
  const ratio = quantile(slips, fraction, (slip) => slip.seconds / slip.compileSeconds);
  return ratio === undefined ? NOTHING : `${ratio.toFixed(1)}×`;
}
