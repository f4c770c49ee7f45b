import { uniq } from 'es-toolkit';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Cause, Check } from '../../../../api/findings.ts';
import { visible } from '../../../../api/visible.ts';
import { momentOf, ownTitleOf } from '../../failure.ts';
import { fixesOf, fixLines, placeOf } from '../../lines.ts';
import { screensOf, UNSHOWN } from '../../screens.ts';
import { anchorOf } from './anchor.ts';
import { canStep, Replay } from './replay.tsx';
import { RunFigures } from './run-figures.tsx';
import { Pre } from './text.tsx';

interface FailureProps {
  check: Check;
  /** Those that this check shows best. */
  causes?: Cause[];
  /** The name that the student saw. */
  alias?: string;
  startsOpen?: boolean;
}

export function Failure({ check, causes = [], alias, startsOpen = false }: FailureProps): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const { evidence } = check;
  const { setup = [], unshown, location, output, replay } = evidence;
  const explanations = uniq(causes.map(({ explanation }) => explanation));
  const hasPicture = canStep(evidence) || screensOf(evidence).length > 0;
  const about = [check.rules.filter((rule) => rule !== check.id).join(', '), momentOf(check) || check.verdict];
  const sentences = [
    ownTitleOf(check) && (check.title.endsWith('.') ? check.title : `${check.title}.`),
    !explanations.some((text) => text.startsWith(check.message)) && check.message,
    location && `Your line: ${location}.`,
  ];
  return (
    <details
      class="failure"
      id={anchorOf(check.id)}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <b class="bad">✗</b> <b>{visible(check.id)}</b>{' '}
        {alias && (
          <>
            <span class="tag alias">shown as {visible(alias)}</span>{' '}
          </>
        )}
        <span class="soft">{visible(about.filter(Boolean).join(' · '))}</span>
      </summary>
      {explanations.map((text) => (
        <p class="lines">
          <b>{visible(text)}</b>
        </p>
      ))}
      <p>{visible(sentences.filter(Boolean).join(' '))}</p>
      {hasPicture && <Replay evidence={evidence} isFolded={!isOpen} />}
      {!hasPicture && setup.length > 0 && (
        <p>
          Calls: <code>{visible(setup.join('; '))}</code>
        </p>
      )}
      <RunFigures evidence={evidence} />
      {unshown && (
        <>
          <p>{UNSHOWN}</p>
          <Pre text={unshown} />
        </>
      )}
      {output && <Pre text={output} />}
      {causes.map((cause) => (
        <Pointers cause={cause} />
      ))}
      {replay && (
        <p class="soft">
          See it: <code>{visible(replay)}</code>
        </p>
      )}
    </details>
  );
}

/** Where to look and, for staff, the edit that mends it. */
function Pointers({ cause }: { cause: Cause }): VNode {
  return (
    <>
      {cause.lines?.map((line, index) => (
        <>
          <p class="place">
            {index === 0 ? 'Look here' : 'or here'}: {visible(placeOf(line))}
          </p>
          {line.code && <Pre text={line.code} />}
        </>
      ))}
      {fixesOf(cause).map((fix) => (
        <Pre text={fixLines(fix).join('\n')} />
      ))}
    </>
  );
}
