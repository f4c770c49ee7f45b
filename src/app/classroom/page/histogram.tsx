import type { VNode } from 'preact';

const BINS = 12;
const TALLEST_BAR_REM = 8;

/** A full score has a bar of its own. */
export function Histogram({ scores, maxScore }: { scores: number[]; maxScore: number }): VNode {
  const width = maxScore <= BINS ? 1 : Math.ceil(maxScore / BINS / 5) * 5;
  const starts = [...Array.from({ length: Math.ceil(maxScore / width) }, (_, index) => index * width), maxScore];
  const bins = starts.map((start, index) => {
    const next = starts[index + 1] ?? Number.POSITIVE_INFINITY;
    return {
      start,
      end: start === maxScore ? start : next - 1,
      size: scores.filter((score) => score >= start && score < next).length,
    };
  });
  const tallest = Math.max(1, ...bins.map(({ size }) => size));
  return (
    <div class="histogram">
      {bins.map(({ start, end, size }) => (
        <div class="bin">
          <span>{size || ''}</span>
          <div class="bar" style={`height:${((TALLEST_BAR_REM * size) / tallest).toFixed(2)}rem`} />
          <span class="range">
            {start}
            {end > start && <small>–{end}</small>}
          </span>
        </div>
      ))}
    </div>
  );
}
