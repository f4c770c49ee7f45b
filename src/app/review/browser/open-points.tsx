import { group } from 'd3-array';
import { sumBy } from 'es-toolkit';
import type { VNode } from 'preact';
import { visible } from '../../../api/visible.ts';
import { PENDING_POINTS, questionsOf } from '../../../core/marking/report.ts';
import { isOnlyTimeInDoubt } from '../doubts.ts';
import type { StudentView } from '../views.ts';
import { overruleOthers } from './keys.ts';
import { save } from './saving.ts';

/** What keeps this grade from being final, marks by hand aside, each with the means to settle it. */
export function OpenPoints({ student }: { student: StudentView }): VNode {
  const { report, holds, entries, isRegrading } = student;
  const disputed = entries.filter(({ isDisputed }) => isDisputed);
  const isSettled =
    report.override !== null || entries.some(({ column, overruledBy }) => column === 'accept' && !overruledBy);
  const pending = [
    ...group(
      report.rules.filter(({ standing }) => standing === 'pending'),
      ({ id }) => id,
    ),
  ];
  const questions = questionsOf(report).filter(
    ({ kind, rules = [] }) =>
      kind !== PENDING_POINTS && kind !== 'held' && !rules.some((id) => pending.some(([own]) => own === id)),
  );
  const hasOpenProblem = report.problem !== null && report.status !== 'error' && !isSettled;
  const needsTime = isOnlyTimeInDoubt(report);
  const decide = (rule: string, passes: boolean) => () => save(student, { kind: 'verdict', rules: [rule], passes });
  return (
    <>
      {isRegrading && <p class="notice">It is being graded again. This is the earlier grade.</p>}
      {[...group(disputed, ({ topic }) => topic)].map(([topic, own]) => (
        <div class="notice trouble dispute">
          <b>Markers disagree on {visible(topic.replace(/^verdict /, ''))}:</b>{' '}
          {visible(own.map(({ by, text }) => `${by} says ${text}`).join('; '))}.
          {own.some(({ isMine }) => isMine) ? (
            <div class="controls">
              <button type="button" onClick={() => overruleOthers(student)}>
                <kbd>w</kbd> Mine wins
              </button>
              <button type="button" onClick={() => save(student, { kind: 'withdraw', topics: [topic] })}>
                Withdraw mine
              </button>
            </div>
          ) : (
            ' Overrule one under Entries.'
          )}
        </div>
      ))}
      {holds.map((text) => (
        <p class={disputed.length > 0 ? 'soft advice' : 'notice trouble'}>{visible(text)}</p>
      ))}
      {pending.length > 0 && !report.override && (
        <section id="pending" aria-label="Pending rules">
          <h2>
            Pending{' '}
            <small class="soft">
              <kbd>p</kbd> or <kbd>f</kbd> the first; <kbd>P</kbd> or <kbd>F</kbd> all
            </small>
          </h2>
          <div class="rules">
            {pending.map(([id, shares], at) => (
              <div key={id} class="rule" aria-current={at === 0 || undefined}>
                <span title={shares[0]?.statement}>
                  {visible(id)} <span class="soft">({sumBy(shares, ({ pendingPoints }) => pendingPoints)})</span>
                </span>
                <button type="button" aria-label={`Pass ${id}`} onClick={decide(id, true)}>
                  Pass
                </button>
                <button type="button" aria-label={`Fail ${id}`} onClick={decide(id, false)}>
                  Fail
                </button>
                {at === 0 && <small class="soft">{visible(shares[0]?.statement ?? '')}</small>}
              </div>
            ))}
          </div>
        </section>
      )}
      {(questions.length > 0 || (hasOpenProblem && pending.length === 0)) && (
        <div id="to-confirm" class="notice">
          {hasOpenProblem && <p>{visible(report.problem?.split('\n')[0] ?? '')}</p>}
          {questions.map(({ text }) => (
            <p class="lines">{visible(text)}</p>
          ))}
          {!needsTime && (
            <button type="button" onClick={() => save(student, { kind: 'accept' })}>
              <kbd>y</kbd> The grade stands
            </button>
          )}{' '}
          <span class="soft">
            {needsTime ? 'Give the time' : 'or decide otherwise'} with <kbd>d</kbd>
          </span>
        </div>
      )}
    </>
  );
}
