import type { VNode } from 'preact';
import { visible, visibleLine } from '../../../api/visible.ts';
import { Board, Legend } from '../../report/html/parts/board.tsx';
import { RunFigures } from '../../report/html/parts/run-figures.tsx';
import { TextFigure } from '../../report/html/parts/text.tsx';
import { PRINT_STYLE } from './print-style.ts';
import type { Exhibit, OralQuestion, Quote } from './question.ts';

const LONGEST_CODE_LINE = 120;
const LONGEST_NOTE = 400;

interface SheetProps {
  title: string;
  student: string;
  questions: OralQuestion[];
}

export function OralSheet({ title, student, questions }: SheetProps): VNode {
  const subject = visibleLine(`${title}: ${student}`);
  return (
    <>
      <style>{PRINT_STYLE}</style>
      <section id="questions">
        <h1>Oral questions · {subject}</h1>
        {questions.map(({ asked }, index) => (
          <Asked number={index + 1} {...asked} />
        ))}
      </section>
      <section id="answers">
        <h1>Answers, for the examiner only · {subject}</h1>
        {questions.map((question, index) => (
          <Answer number={index + 1} {...question} />
        ))}
      </section>
    </>
  );
}

function Asked({ number, facts, exhibits, legend = [], asks }: OralQuestion['asked'] & { number: number }): VNode {
  const cells = exhibits.flatMap((exhibit) => (exhibit.kind === 'board' ? exhibit.frame.rows : [])).join('');
  return (
    <article>
      <h2>{number}</h2>
      <div>
        {facts.length > 0 && <p>{visibleLine(facts.join(' '))}</p>}
        <div class="exhibits">{exhibits.map(figureOf)}</div>
        <Legend
          legend={legend.filter(({ glyph }) => glyph !== ' ' && cells.includes(glyph))}
          hasHeadings={exhibits.some((exhibit) => exhibit.kind === 'board' && exhibit.headings?.length)}
        />
        <ol type="a" class="asks">
          {asks.map((ask) => (
            <li>{visibleLine(ask)}</li>
          ))}
        </ol>
      </div>
    </article>
  );
}

function Answer({ number, asked, answer: { title, exhibits, notes } }: OralQuestion & { number: number }): VNode {
  return (
    <article>
      <h2>{number}</h2>
      <div>
        <h3>{visibleLine(title)}</h3>
        <p class="soft">{visibleLine(asked.asks[0] ?? '')}</p>
        <div class="exhibits">
          {exhibits.map(figureOf)}
          <div class="notes">
            {notes.map(({ label, text }) => (
              <p class="lines">
                <b>{visibleLine(label)}:</b> {visible(shortened(text, LONGEST_NOTE))}
              </p>
            ))}
          </div>
        </div>
      </div>
    </article>
  );
}

function figureOf(exhibit: Exhibit): VNode {
  if (exhibit.kind === 'board') return <Board {...exhibit} />;
  if (exhibit.kind === 'text') return <TextFigure {...exhibit} />;
  if (exhibit.kind === 'code') return <Code {...exhibit.quote} />;
  return (
    <div>
      <RunFigures evidence={{ difference: exhibit.difference }} />
    </div>
  );
}

function Code({ file, line, lines, function: name, isCut }: Quote): VNode {
  const last = line + lines.length - 1;
  const spaced = lines.map((text) => text.replaceAll('\t', '    ').trimEnd());
  const margin = Math.min(...spaced.map((text) => (text ? text.search(/\S/) : Infinity)));
  const numbered = spaced.map(
    (text, at) =>
      `${String(line + at).padStart(String(last).length)}  ${shortened(text.slice(margin), LONGEST_CODE_LINE)}`,
  );
  const place = `${file}, ${last > line ? `lines ${line}–${last}` : `line ${line}`}`;
  return (
    <figure class="code">
      <figcaption>{visibleLine(name ? `${place}: ${isCut ? 'part of ' : ''}${name}` : place)}</figcaption>
      <pre>
        {numbered.map((text) => (
          <code>{visibleLine(text)}</code>
        ))}
      </pre>
    </figure>
  );
}

function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest)}…` : text;
}
