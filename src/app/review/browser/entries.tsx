import type { VNode } from 'preact';
import { visible } from '../../../api/visible.ts';
import type { Change } from '../changes.ts';
import type { EntryView, StudentView } from '../views.ts';
import { save } from './saving.ts';

/** Who said what, and when. Another's entry can be overruled, and stays in their file. */
export function Entries({ student }: { student: StudentView }): VNode | null {
  if (student.entries.length === 0) return null;
  return (
    <section id="entries" aria-label="Entries">
      <h2>Entries</h2>
      {student.entries.map((entry) => {
        const { column, text, by, when, overruledBy } = entry;
        const words = visible(
          column === 'verdicts' ? text : `${column}: ${column === 'accept' ? text.replace(/, \d{4}-.*/, '') : text}`,
        );
        const action = actionOn(entry);
        return (
          <div class="entry">
            {overruledBy ? <s>{words}</s> : <span>{words}</span>}
            {action && (
              <button
                type="button"
                aria-label={`${action.label} ${words}`}
                onClick={() => save(student, action.change)}
              >
                {action.label}
              </button>
            )}
            <small class="soft">
              {visible(
                [by, when?.replace(/T(\d\d:\d\d).*/, ' $1'), overruledBy && `overruled by ${overruledBy}`]
                  .filter(Boolean)
                  .join(' · '),
              )}
            </small>
          </div>
        );
      })}
    </section>
  );
}

function actionOn({
  column,
  topic,
  token,
  isMine,
  overruledBy,
  isOverruledByMe,
}: EntryView): { label: string; change: Change } | undefined {
  // A reason goes with its decision.
  if (column === 'reason') return undefined;
  if (isMine) return { label: 'Withdraw', change: { kind: 'withdraw', topics: [topic] } };
  if (overruledBy && !isOverruledByMe) return undefined;
  return {
    label: isOverruledByMe ? 'Restore' : 'Overrule',
    change: { kind: 'overrule', tokens: [token], isOverruled: !isOverruledByMe },
  };
}
