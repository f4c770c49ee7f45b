import type { VNode } from 'preact';
import { visible } from '../../../../api/visible.ts';
import type { Comment, Report } from '../../../../core/marking/report-fields.ts';
import { Pre } from './text.tsx';

/** Those on the whole work first, then the rest in the order of the source. */
export function Comments({ report: { comments = [] } }: { report: Report }): VNode | null {
  if (comments.length === 0) return null;
  return (
    <>
      <h2>Comments from staff</h2>
      <div id="comments">
        {comments.toSorted(byPlace).map(({ text, file, line, code, isEarlier }) => (
          <div class="comment">
            {file && (
              <p class="place soft">
                {visible(file)}
                {line !== undefined && `, line ${line}`}
                {isEarlier && ', in an earlier hand-in'}
              </p>
            )}
            {code && <Pre text={code} />}
            <p class="written">{visible(text.replaceAll('\r\n', '\n'))}</p>
          </div>
        ))}
      </div>
    </>
  );
}

function byPlace(a: Comment, b: Comment): number {
  return (a.file ?? '').localeCompare(b.file ?? '', 'en') || (a.line ?? 0) - (b.line ?? 0);
}
