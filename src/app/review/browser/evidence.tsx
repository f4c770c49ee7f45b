import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { visible } from '../../../api/visible.ts';
import { Failures } from '../../report/html/parts/failures.tsx';
import { Ledger } from '../../report/html/parts/ledger.tsx';
import { Rules } from '../../report/html/parts/rules.tsx';
import { ListSection, Pre, TextFigure } from '../../report/html/parts/text.tsx';
import { ifMendedText } from '../../report/lines.ts';
import { notesOf, openQuestionsOf } from '../../report/remarks.ts';
import type { StudentView } from '../views.ts';
import { Hints } from './hints.tsx';
import { Play } from './play.tsx';
import { state, type Tab, update } from './state.ts';

/** Under the source. Every tab stays drawn, so that a game or a draft outlasts a look at another. */
export function Evidence({ student }: { student: StudentView }): VNode {
  const findings = useMemo(() => <Findings student={student} />, [student]);
  const points = useMemo(() => <Points student={student} />, [student]);
  const tabs: [Tab, string, string, VNode | false | undefined][] = [
    ['findings', 'r', 'Failures and questions', findings],
    ['points', 'x', 'Points', points],
    ['play', 't', 'Play it', state.class?.canPlay && <Play student={student} />],
    ['hints', 'h', 'Answer the referee', state.class?.takesHints && <Hints student={student} />],
  ];
  const offered = tabs.filter(([, , , content]) => content);
  const shown = offered.some(([tab]) => tab === state.tab) ? state.tab : 'findings';
  return (
    <section id="below" aria-label="Evidence">
      <nav class="tabs">
        {offered.map(([tab, key, label]) => (
          <button type="button" aria-pressed={tab === shown} onClick={() => update({ tab, isSourceTall: false })}>
            <kbd>{key}</kbd> {label}
          </button>
        ))}
      </nav>
      {/* A link from the points to a failure has to find that in sight. */}
      <div
        id="evidence"
        tabIndex={-1}
        onClickCapture={({ target }) =>
          target instanceof Element && target.closest('#ledger a') && update({ tab: 'findings' })
        }
      >
        {offered.map(([tab, , , content]) => (
          <div key={tab} hidden={tab !== shown}>
            {content}
          </div>
        ))}
      </div>
    </section>
  );
}

function Findings({ student: { report, aliases } }: { student: StudentView }): VNode {
  const questions = openQuestionsOf(report);
  const isClean = report.problem === null && questions.length === 0 && report.causes.length === 0;
  return (
    <>
      {isClean && report.score === report.maxScore && <p class="good">✓ Nothing failed.</p>}
      {report.problem !== null && <Pre text={report.problem} />}
      {report.ifMended && <p>{visible(ifMendedText(report))}</p>}
      {report.deductions.map(({ points, reason, detail }) => (
        <p class="lines">
          <b class="bad">
            −{points} {visible(reason)}
          </b>{' '}
          {visible(detail)}
        </p>
      ))}
      {questions.map(({ text, screen }) => (
        <div class="notice question">
          <p class="lines">{visible(text)}</p>
          {screen && <TextFigure label="The screen that raised it" text={screen} />}
        </div>
      ))}
      <Failures report={report} aliases={new Map(aliases)} />
      <ListSection title="Notes" items={notesOf(report)} />
    </>
  );
}

function Points({ student: { report, aliases } }: { student: StudentView }): VNode {
  const hidden = aliases.map(([id, alias]) => {
    const { title, verdict } = report.checks.find((check) => check.id === id) ?? {};
    return `${alias} is ${id}: ${title} (${verdict})`;
  });
  return (
    <>
      <Ledger report={report} />
      <ListSection title="Hidden scenarios, by the names that this student sees" items={hidden} />
      <Rules report={report} />
    </>
  );
}
