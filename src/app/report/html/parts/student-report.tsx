import { partition } from 'es-toolkit';
import type { VNode } from 'preact';
import { visible } from '../../../../api/visible.ts';
import type { Report } from '../../../../core/marking/report-fields.ts';
import { fixLines, ifMendedText } from '../../lines.ts';
import { notesOf, openQuestionsOf } from '../../remarks.ts';
import { Comments } from './comments.tsx';
import { Failures } from './failures.tsx';
import { Headline } from './headline.tsx';
import { Ledger } from './ledger.tsx';
import { Rules } from './rules.tsx';
import { ListSection, Pre, TextFigure } from './text.tsx';

/** The whole of a student's page. */
export function StudentReport({ report }: { report: Report }): VNode {
  const { problem, ifMended, hintDraft, waived = [], warnings = [] } = report;
  const [waivers, notes] = partition(
    notesOf(report),
    (note) => /\bwaive/i.test(note) && waived.some((id) => note.includes(id)),
  );
  const provenance = Object.entries(report.provenance).flatMap(([name, value]) =>
    value === null ? [] : [`${name}: ${value}`],
  );
  return (
    <>
      <h1>{visible(report.submission)}</h1>
      <p class="soft">
        {visible(report.title)}
        {report.partial && ' (only the rules tested)'}
        {report.provisional && ' (provisional)'}
      </p>
      <Headline report={report} />
      {waivers.map((note) => (
        <p class="notice lines">{visible(note)}</p>
      ))}
      {problem !== null && <Pre text={problem} />}
      {ifMended && <p>{ifMendedText(report)}</p>}
      {ifMended?.fixes.map((fix) => (
        <Pre text={fixLines(fix).join('\n')} />
      ))}
      <Ledger report={report} />
      <Comments report={report} />
      {report.review.length > 0 && <Questions report={report} />}
      {hintDraft !== null && (
        <>
          <h2>A draft of the hint file</h2>
          <Pre text={hintDraft} />
        </>
      )}
      <Failures report={report} />
      <ListSection
        title="Compiler warnings, which cost no points"
        items={warnings.map(({ file, line, text }) => `${file}:${line}: ${text}`)}
      />
      <Rules report={report} />
      {report.manual.map(({ id, evidence, suggested, points }) => (
        <ListSection
          title={`For the ${id} mark${suggested === null || points !== null ? '' : ` (suggested: ${suggested})`}`}
          items={evidence}
        />
      ))}
      <ListSection title="Notes" items={notes} />
      <p class="soft">{visible(provenance.join(' · '))}</p>
    </>
  );
}

function Questions({ report }: { report: Report }): VNode {
  return (
    <>
      <h2>For a person to decide</h2>
      <ul id="questions">
        {openQuestionsOf(report).map(({ text, screen }) => (
          <li>
            <div class="lines">{visible(text)}</div>
            {screen && <TextFigure label="The screen that raised it" text={screen} />}
          </li>
        ))}
      </ul>
    </>
  );
}
