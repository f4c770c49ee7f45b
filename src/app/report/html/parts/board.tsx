import type { VNode } from 'preact';
import type { Frame, Heading, LegendEntry } from '../../../../api/transcript.ts';
import { escaped, visibleLine } from '../../../../api/visible.ts';

interface BoardProps {
  label: string;
  frame: Frame;
  /** Cells and facts that differ from this frame are marked. */
  against?: Frame;
  headings?: Heading[];
}

/** A frame as a grid, with its rows and columns numbered from 0 as the messages number them. */
export function Board({ label, frame, against, headings = [] }: BoardProps): VNode {
  const rows = frame.rows.map((row) => [...row]);
  const width = Math.max(0, ...rows.map((row) => row.length));
  return (
    <figure class="frame">
      <figcaption>{label}</figcaption>
      <table class="board">
        <tbody>
          <tr>
            <th />
            {Array.from({ length: width }, (_, column) => (
              <th scope="col">{column}</th>
            ))}
          </tr>
          {rows.map((glyphs, row) => {
            const theirs = against && [...(against.rows[row] ?? '')];
            return (
              <tr>
                <th scope="row">{row}</th>
                {glyphs.map((glyph, column) => {
                  const differs = theirs && theirs[column] !== glyph;
                  const heading = headings.find((one) => one.row === row && one.column === column);
                  return (
                    <td
                      class={differs ? 'differs' : undefined}
                      title={differs ? `Row ${row}, column ${column} differs` : undefined}
                    >
                      {cellText(glyph)}
                      {heading && <Pointer direction={heading.direction} />}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
      <div class="facts">
        {Object.entries(frame.facts).map(([name, value]) => (
          <div>
            {visibleLine(name)}{' '}
            <span class={against && against.facts[name] !== value ? 'differs' : undefined}>
              {visibleLine(String(value))}
            </span>
          </div>
        ))}
      </div>
    </figure>
  );
}

export function Legend({ legend = [], hasHeadings }: { legend?: LegendEntry[]; hasHeadings?: boolean }): VNode | null {
  if (legend.length === 0 && !hasHeadings) return null;
  return (
    <ul class="legend" aria-label="Legend">
      {legend.map(({ glyph, meaning }) => (
        <li>
          <code>{cellText(glyph)}</code> {visibleLine(meaning)}
        </li>
      ))}
      {hasHeadings && (
        <li>
          <code>
            {' '}
            <Pointer direction="right" />
          </code>{' '}
          where a ghost should be heading
        </li>
      )}
    </ul>
  );
}

/** An arrowhead on the edge of its cell, which takes no room, so that two boards keep the same columns. */
function Pointer({ direction }: Pick<Heading, 'direction'>): VNode {
  return <span class={`heading ${direction}`} role="img" aria-label={`Heading ${direction}`} />;
}

/** A byte beyond ASCII is most likely unset memory, and not the letter that it would be drawn as. */
function cellText(glyph: string): string {
  const code = glyph.charCodeAt(0);
  return code > 0x7e && code <= 0xff ? escaped(glyph) : visibleLine(glyph);
}
