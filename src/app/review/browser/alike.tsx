import { clamp } from 'es-toolkit';
import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../api/errors.ts';
import { visible } from '../../../api/visible.ts';
import type { Comparison, Pair, SourceFile, Span } from '../../classroom/similarity/types.ts';
import { Dialog } from './dialog.tsx';
import { highlightedLines } from './highlight.tsx';
import { get } from './server.ts';
import { state } from './state.ts';

const MOST_PAIRS_LISTED = 200;

/** The pairs that are most alike, and one of them side by side. */
export function Alike(): VNode {
  const pairs = useFetched<Pair[]>(['pairs']);
  const [isOwnOnly, setOwnOnly] = useState(false);
  const [[pairAt, matchAt], setPlace] = useState([0, 0]);
  const listed = (pairs.answer ?? [])
    .filter(({ a, b }) => !isOwnOnly || [a.slug, b.slug].includes(state.slug))
    .slice(0, MOST_PAIRS_LISTED);
  const id = listed[pairAt]?.id;
  const { answer: comparison, problem } = useFetched<Comparison>(id === undefined ? undefined : ['pairs', id]);
  useLayoutEffect(() => {
    document.querySelector('#alike [aria-current]')?.scrollIntoView({ block: 'nearest' });
    for (const side of document.querySelectorAll('#alike .code'))
      side.querySelector('.cursor')?.scrollIntoView({ block: 'start' });
  }, [comparison, matchAt, pairAt]);
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const matches = comparison?.matches.length || 1;
    if (key === 'j' || key === 'k') setPlace(([at]) => [clamp(at + (key === 'j' ? 1 : -1), 0, listed.length - 1), 0]);
    if (key === '.' || key === ',')
      setPlace(([at, match]) => [at, (match + (key === '.' ? 1 : matches - 1)) % matches]);
  };
  return (
    <Dialog id="alike" title="Similar pairs" onKeyDown={onKeyDown}>
      <nav>
        <label>
          <input
            type="checkbox"
            onChange={({ currentTarget }) => [setOwnOnly(currentTarget.checked), setPlace([0, 0])]}
          />{' '}
          Only this student's
        </label>
        <ol>
          {listed.map(({ a, b, similarity }, at) => (
            <li aria-current={at === pairAt || undefined}>
              <button type="button" tabIndex={-1} onClick={() => setPlace([at, 0])}>
                <span class="name">{visible(`${a.name} · ${b.name}`)}</span>
                <span class="number">{similarity.toFixed(2)}</span>
              </button>
            </li>
          ))}
        </ol>
      </nav>
      <div>
        <p class="soft">
          Alike is not proof of copying; it changes no grade, and no student sees it. <kbd>j</kbd> <kbd>k</kbd> change
          the pair, and <kbd>,</kbd> <kbd>.</kbd> the passage
          {comparison?.matches.length ? ` (${matchAt + 1} of ${comparison.matches.length})` : ''}.
        </p>
        {pairs.answer && listed.length === 0 && <p>There is no pair to show.</p>}
        {(pairs.problem ?? problem) && <p class="bad">{visible(pairs.problem ?? problem ?? '')}</p>}
        {comparison?.shared.map((text) => (
          <p class="notice shared">{visible(text)}</p>
        ))}
        {comparison && (
          <div class="beside">
            {(['a', 'b'] as const).map((side) => (
              <Side
                name={comparison[side].name}
                files={comparison.files[side]}
                spans={comparison.matches.map((match) => match[side])}
                matchAt={matchAt}
              />
            ))}
          </div>
        )}
      </div>
    </Dialog>
  );
}

function Side({
  name,
  files,
  spans,
  matchAt,
}: {
  name: string;
  files: SourceFile[];
  spans: Span[];
  matchAt: number;
}): VNode {
  const highlighted = useMemo(
    () => files.map(({ path, text }) => ({ path, lines: highlightedLines(path, text) })),
    [files],
  );
  const classOf = (path: string, line: number): string => {
    const covers = (span: Span | undefined): boolean => span?.file === path && line >= span.from && line <= span.to;
    return `line ${spans.some(covers) ? 'matched' : ''} ${covers(spans[matchAt]) ? 'cursor' : ''}`;
  };
  return (
    <section aria-label={visible(name)}>
      <h3>{visible(name)}</h3>
      <div class="code">
        {highlighted.map(({ path, lines }) => (
          <>
            <h4>{visible(path)}</h4>
            {lines.map((pieces, at) => (
              <div class={classOf(path, at + 1)}>
                <span class="gutter">{at + 1}</span>
                <code>{pieces}</code>
              </div>
            ))}
          </>
        ))}
      </div>
    </section>
  );
}

/** Nothing until the answer for these very parts has come. */
function useFetched<Answer>(parts: string[] | undefined): { answer?: Answer; problem?: string } {
  const key = JSON.stringify(parts);
  const [fetched, setFetched] = useState<{ key?: string; answer?: Answer; problem?: string }>({});
  useLayoutEffect(() => {
    let isWanted = true;
    if (parts)
      get<Answer>(parts)
        .then(
          (answer) => ({ answer }),
          (error) => ({ problem: messageOf(error) }),
        )
        .then((result) => isWanted && setFetched({ key, ...result }));
    return () => {
      isWanted = false;
    };
  }, [key]);
  return fetched.key === key ? fetched : {};
}
