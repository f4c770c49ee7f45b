// Text that a student or a marker wrote, with control characters and direction marks drawn.
import type { VNode } from 'preact';
import { visible } from '../../../../api/visible.ts';

/** The inner element keeps a first blank line, which a parser would drop straight after `<pre>`. */
export function Pre({ text }: { text: string }): VNode {
  return (
    <pre>
      <code>{visible(text)}</code>
    </pre>
  );
}

export function TextFigure({ label, text }: { label: string; text: string }): VNode {
  return (
    <figure>
      <figcaption>{visible(label)}</figcaption>
      <Pre text={text} />
    </figure>
  );
}

export function ListSection({ title, items }: { title: string; items: string[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <>
      <h2>{visible(title)}</h2>
      <ul>
        {items.map((item) => (
          <li class="lines">{visible(item)}</li>
        ))}
      </ul>
    </>
  );
}
