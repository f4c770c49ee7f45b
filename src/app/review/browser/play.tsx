import type { TargetedEvent, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../api/errors.ts';
import { isFailure } from '../../../api/findings.ts';
import type { Played, PlayRequest } from '../../../api/played.ts';
import { visible } from '../../../api/visible.ts';
import { Pre } from '../../report/html/parts/text.tsx';
import { requestFor } from '../play/request-for.ts';
import type { StudentView } from '../views.ts';
import { focus } from './keys.ts';
import { post } from './server.ts';

const FIRST_SEED = 1;
const MOST_FAILURES_OFFERED = 6;

/** The student's own program. Every request has all the lines so far, so the last answer is the whole game. */
export function Play({ student: { slug, report } }: { student: StudentView }): VNode {
  const request = useRef<PlayRequest>();
  const [played, setPlayed] = useState<Played>();
  const [isWaiting, setWaiting] = useState(false);
  const screens = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => screens.current?.scrollTo(0, screens.current.scrollHeight), [played]);

  const play = async (next: PlayRequest): Promise<void> => {
    request.current = next;
    setWaiting(true);
    const answer = await post<Played>(['students', slug, 'play'], next).catch((error) => ({
      screens: [],
      problem: messageOf(error),
    }));
    if (request.current !== next) return;
    setPlayed(answer);
    setWaiting(false);
  };
  const change = (changed: (game: PlayRequest) => Partial<PlayRequest>): void => {
    const game = request.current ?? { seed: FIRST_SEED, lines: [] };
    play({ ...game, ...changed(game) });
  };
  const restart = (event: TargetedEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const [seed, args = ''] = ['seed', 'args'].map((name) => new FormData(event.currentTarget).get(name)?.toString());
    play({ seed: Number(seed), lines: [], ...(args.trim() && { args: args.trim().split(/\s+/) }) });
    focus('#typed');
  };
  const type = (event: KeyboardEvent & TargetedEvent<HTMLInputElement>): void => {
    if (event.key !== 'Enter' || event.isComposing) return;
    const line = event.currentTarget.value;
    event.currentTarget.value = '';
    change(({ lines }) => ({ lines: [...lines, line] }));
  };
  const failures = report.causes.flatMap(({ check: id }) => {
    const check = report.checks.find((own) => own.id === id && isFailure(own));
    const again = check && requestFor(check);
    return again ? [{ id, again }] : [];
  });

  return (
    <div id="play">
      <div id="screens" ref={screens} aria-live="polite">
        {played?.screens.map(({ input, text }) => (
          <pre>
            {input !== undefined && <b class="typed">{`› ${visible(input)}\n`}</b>}
            {visible(text)}
          </pre>
        ))}
        {played?.note && <p class="soft">{visible(played.note)}</p>}
        {played?.problem && <Pre text={played.problem} />}
        {played?.ending && (
          <p id="ending" class="notice">
            {visible(played.ending)}
          </p>
        )}
        {!played && <p class="soft">{isWaiting ? 'Building it…' : 'Go to the field below to start it.'}</p>}
      </div>
      <div>
        <input
          id="typed"
          type="text"
          aria-label="A line for the program"
          aria-busy={isWaiting}
          placeholder="A line, then Enter; Esc leaves"
          autocomplete="off"
          onFocus={() => request.current ?? change(() => ({}))}
          onKeyDown={type}
        />
        <form class="controls" onSubmit={restart}>
          <label>
            Seed{' '}
            <input
              key={request.current?.seed}
              type="text"
              name="seed"
              required
              pattern="\d{1,10}"
              defaultValue={String(request.current?.seed ?? FIRST_SEED)}
            />
          </label>
          {report.scenariosAreRules && (
            <label>
              Arguments <input type="text" name="args" autocomplete="off" />
            </label>
          )}
          <button type="submit">Start again</button>
          <button
            type="button"
            onClick={() =>
              change(({ lines }) => ({
                lines: lines.slice(0, Math.max(0, (played?.screens.length ?? 0) - 2)),
                endsInput: false,
              }))
            }
          >
            Take back a line
          </button>
          {report.scenariosAreRules && (
            <button type="button" onClick={() => change(() => ({ endsInput: true }))}>
              End the input
            </button>
          )}
          {failures.slice(0, MOST_FAILURES_OFFERED).map(({ id = '', again }) => (
            <button type="button" onClick={() => play(again)}>
              Play to {visible(id)}
            </button>
          ))}
        </form>
      </div>
    </div>
  );
}
