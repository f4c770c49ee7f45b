import fc from 'fast-check';
import { expect, test } from 'vitest';
import { observationReader } from '../../src/kit/model/protocol/observation.ts';
import { ReplyReader } from '../../src/kit/model/protocol/reader.ts';
import { gameRequests, requestText } from '../../src/kit/model/protocol/wire.ts';

const PROTOCOL = { game: 'demo', facts: { score: 'number', state: 'word', last: 'any' } };
const GAME = gameRequests(['NewGame 2', 'SetTurn 1'], ['Turn a b']);
const REPLIES = ['ok', 'true', 'frame 0 1 none |a |', 'frame -3 over 7 |\\x7c |  |', 'ok'];
const CRASH = { ending: { kind: 'signal', signal: 'SIGSEGV' } };
const read = (exchange, likely) =>
  observationReader(PROTOCOL, (_, { line }) => ({ inside: line }))(GAME, exchange, likely);

test('a game is its calls, a first frame, its turns and an end', () => {
  expect(requestText([GAME])).toBe('NewGame 2\nSetTurn 1\nShow\nTurn a b\nEndGame\n');
});

test("facts are read by the game's names and kinds, and rows are unescaped", () => {
  expect(read({ replies: REPLIES })).toEqual({
    results: [true],
    frames: [
      { rows: ['a '], facts: { score: 0, state: '1', last: 'none' } },
      { rows: ['| ', '  '], facts: { score: -3, state: 'over', last: 7 } },
    ],
    stderr: '',
  });
});

test('a reply that spells the likely frame is that frame, and any other is read as if none were likely', () => {
  const likely = { rows: ['a '], facts: { score: 0, state: '1', last: 'none' } };
  expect(read({ replies: REPLIES }, [likely]).frames[0]).toBe(likely);

  const rows = fc.array(fc.constantFrom('', ' ', 'a', 'a|', '|', '\\x61', '\\x7c'), { minLength: 1, maxLength: 2 });
  const facts = fc.record({ score: fc.constantFrom(1, 10), state: fc.constant('on'), last: fc.constantFrom(1, 'a') });
  const frame = fc.record({ rows, facts }, { noNullPrototype: true });
  fc.assert(
    fc.property(frame, frame, fc.boolean(), (sent, other, isSame) => {
      const { score, state, last } = sent.facts;
      const replies = REPLIES.with(2, `frame ${score} ${state} ${last} |${sent.rows.join('|')}|`);
      expect(read({ replies }, [isSame ? sent : other])).toEqual(read({ replies }));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each(['frame 0 over |a|', 'frame x over 7 |a|', 'frame 0 over 7 8 |a|', 'true'])('"%s" is no frame', (reply) => {
  expect(read({ replies: REPLIES.with(2, reply) })).toMatchObject({
    frames: [],
    fault: { verdict: 'failed', inside: 'Show' },
  });
});

test('a crash is blamed on the request that got no whole reply', () => {
  const blamed = (replies, cut) => read({ replies, cut }).fault.inside;
  expect(blamed(REPLIES.slice(0, 3), CRASH)).toBe('Turn a b');
  expect(blamed([...REPLIES.slice(0, 2), 'frame 0 1'], CRASH)).toBe('Show');
  expect(blamed(REPLIES.slice(0, 3), { ...CRASH, isInFrame: true })).toBe('Show');
});

test('replies are sorted into games however the bytes arrive, and the program is stopped after the last', () => {
  const bytes = Buffer.from(
    ['hello 1 demo', ...REPLIES, ...REPLIES].map((reply) => `é\n> @grade ${reply}\r\n`).join(''),
  );
  const reader = new ReplyReader([GAME, GAME], PROTOCOL);
  const stoppedAt = [];
  for (const at of bytes.keys())
    reader.hear(bytes.subarray(at, at + 1), { renew() {}, stop: () => stoppedAt.push(at) });
  expect([reader.greeting, stoppedAt]).toEqual(['hello 1 demo', [bytes.length - 1]]);
  expect(reader.finish({ ending: { kind: 'stopped' } })).toEqual([{ replies: REPLIES }, { replies: REPLIES }]);
});
