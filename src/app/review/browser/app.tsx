import type { VNode } from 'preact';
import { visible } from '../../../api/visible.ts';
import { Headline } from '../../report/html/parts/headline.tsx';
import type { StudentView } from '../views.ts';
import { Alike } from './alike.tsx';
import { Decisions } from './decisions.tsx';
import { Entries } from './entries.tsx';
import { Evidence } from './evidence.tsx';
import { HandBack } from './hand-back.tsx';
import { Help } from './help.tsx';
import { Marks } from './marks.tsx';
import { OpenPoints } from './open-points.tsx';
import { Queue } from './queue.tsx';
import { Remarks } from './remarks.tsx';
import { urlOf } from './server.ts';
import { Source } from './source.tsx';
import { shownStudent, state } from './state.ts';
import { Alerts, Notice, TopBar } from './status.tsx';

const DIALOGS = { help: Help, alike: Alike, 'hand-back': HandBack };

export function App(): VNode {
  const student = shownStudent();
  const Opened = state.dialog && DIALOGS[state.dialog];
  return (
    <>
      <TopBar />
      <Alerts />
      <Queue />
      {student ? (
        <Student key={student.slug} student={student} />
      ) : (
        <main key="loading" class="soft">
          Loading…
        </main>
      )}
      <Notice />
      {Opened && <Opened />}
    </>
  );
}

function Student({ student }: { student: StudentView }): VNode {
  const { slug, id, fullName, about, report } = student;
  const fetched = state.sources.get(slug);
  const source = fetched?.about === about ? fetched : undefined;
  return (
    <main class={state.isSourceTall ? 'tall' : undefined}>
      {source ? (
        <Source key={about} student={student} source={source} />
      ) : (
        <section key="loading" class="soft">
          Loading the source…
        </section>
      )}
      <Evidence key={`evidence ${about}`} student={student} />
      <aside id="marking" aria-label="Marks">
        <h2 id="student">
          {visible(fullName ?? report.submission)}{' '}
          <small class="soft">{visible([fullName && report.submission, id].filter(Boolean).join(' · '))}</small>
        </h2>
        <Headline report={report} />
        <OpenPoints student={student} />
        <Marks student={student} />
        <Remarks student={student} source={source} />
        <Decisions student={student} />
        <Entries student={student} />
        <p class="controls">
          <a href={urlOf(['oral', slug])} target="_blank" rel="noopener">
            <kbd>o</kbd> Oral sheet
          </a>
          <a href={urlOf(['page', slug])} target="_blank" rel="noopener">
            <kbd>v</kbd> Their page
          </a>
        </p>
      </aside>
    </main>
  );
}
