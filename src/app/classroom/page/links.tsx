import type { VNode } from 'preact';
import { anchorOf } from '../../report/html/parts/anchor.ts';
import type { Row } from '../tables.ts';

export interface Mention {
  row: Row;
  /** The failure on their page to go to. */
  check?: string;
}

const MOST_NAMES_SHOWN = 12;

export function StudentLink({ row: { name, slug }, check }: Mention): VNode {
  return (
    <a href={`students/${encodeURIComponent(slug)}.html${check === undefined ? '' : `#${anchorOf(check)}`}`}>{name}</a>
  );
}

/** Everyone, with the end of a long list folded. */
export function Names({ students }: { students: Mention[] }): VNode {
  const links = (some: Mention[]): VNode[] =>
    some.map((student, index) => (
      <>
        {index > 0 && ' · '}
        <StudentLink {...student} />
      </>
    ));
  const rest = students.slice(MOST_NAMES_SHOWN);
  return (
    <div class="names">
      {links(students.slice(0, MOST_NAMES_SHOWN))}
      {rest.length > 0 && (
        <details>
          <summary>and {rest.length} more</summary>
          {links(rest)}
        </details>
      )}
    </div>
  );
}
