// What marks where an input's parts end, besides a count. A variation that breaks one is not an input at all.
import { uniq } from 'es-toolkit';
import { INPUT, type Sample, tokensOf } from './sample.ts';

export type Frame = (sample: Sample) => boolean;

export function framesOf(samples: Sample[]): Frame[] {
  const [mark = '', ...others] = uniq(samples.map((sample) => wordsOf(sample).at(-1)));
  const isMarked = samples.length > 1 && others.length === 0 && /^(0|-\d+|\D+)$/.test(mark);
  const endsAtMark: Frame = (sample) => wordsOf(sample).indexOf(mark) === wordsOf(sample).length - 1;
  const fillsTable: Frame = (sample) => {
    const [rows, columns, ...cells] = wordsOf(sample);
    return Number(rows) * Number(columns) === cells.length && cells.length > 0;
  };
  return [...(isMarked ? [endsAtMark] : []), fillsTable].filter((frame) => samples.every(frame));
}

function wordsOf(sample: Sample): string[] {
  return tokensOf({ ...sample, lines: sample.lines.filter(({ source }) => source === INPUT) }).map(({ text }) => text);
}
