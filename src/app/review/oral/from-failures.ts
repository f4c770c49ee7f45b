import { sortBy, uniq, uniqBy } from 'es-toolkit';
import type { Cause, Check } from '../../../api/findings.ts';
import { excerpt } from '../../../api/visible.ts';
import type { Report } from '../../../core/marking/report-fields.ts';
import { failedChecksOf } from '../../report/html/parts/failed-checks.ts';
import { fixesOf, placeOf } from '../../report/lines.ts';
import { leadingCauses } from '../../report/losses.ts';
import { givenBlocks, printedBlocks } from '../../report/run-evidence.ts';
import type { Episode } from './episodes.ts';
import { historyOf, isShortHistory, isSmallBoard, quoted, screenExhibit, textExhibit } from './exhibits.ts';
import { aboutEpisode, ruleNotes } from './from-code.ts';
import type { Exhibit, Luck, Note, OralQuestion } from './question.ts';

/** A question, and the rule and scenario that no other need then be about. */
export interface FailureQuestion extends OralQuestion {
  topics: string[];
}

/** What a failure's evidence gives a question. */
type Scene = Omit<OralQuestion['asked'], 'asks'> & { ask: string; outcome: Exhibit[] };

const THEN = 'What does your program do? Where in your code does that come from?';
/** Enough for a 9 by 9 board with a line between its rows, and a prompt. */
const MOST_SCREEN_LINES = 22;

/** One for each fault that can be put to the student, those that their own run shows first. */
export function failureQuestions(report: Report, episodes: Episode[], luck: Luck): FailureQuestion[] {
  const faults = uniqBy(faultsOf(report), ({ rule }) => rule).filter(({ rule }) => !report.waived?.includes(rule));
  const questions = faults.flatMap((cause) => {
    const check = report.checks.find(({ id }) => id === cause.check);
    const scene = check && !check.hidden ? sceneOf(check, episodes) : undefined;
    const question = check && scene ? aboutScene(scene, check, cause, report) : standIn(cause, episodes, report, luck);
    return question ? { question, rank: (scene ? 0 : 1) + luck(cause.rule) } : [];
  });
  return [...aboutBuilding(report), ...sortBy(questions, ['rank']).map(({ question }) => question)];
}

/** A course's own game may name no causes. */
function faultsOf(report: Report): Cause[] {
  if (report.causes.length > 0) return leadingCauses(report);
  return sortBy(failedChecksOf(report), [({ hidden }) => Number(hidden)]).flatMap(({ id, rules: [rule], message }) =>
    rule ? { rule, explanation: message, check: id } : [],
  );
}

function sceneOf(check: Check, episodes: Episode[]): Scene | undefined {
  if (check.evidence.given) return runScene(check, episodes);
  return check.evidence.play ? screenScene(check) : boardScene(check);
}

function boardScene({ evidence }: Check): Scene | undefined {
  const { turn = 0, call, setup = [], inputs = [], frames = [], before, expected, actual, legend, headings } = evidence;
  const board = before ?? frames.at(-1);
  const isSmall = [board, expected, actual].every((frame) => !frame || isSmallBoard(frame));
  if ((!board && setup.length === 0) || !isSmall || !isShortHistory(setup, inputs)) return undefined;
  const outcome: Exhibit[] = [];
  if (expected) outcome.push({ kind: 'board', label: 'It should be', frame: expected, against: actual });
  if (actual) outcome.push({ kind: 'board', label: 'Their program', frame: actual, against: expected });
  const isInLaterCall = call !== undefined && !setup.includes(call);
  const where = isInLaterCall ? [`The trouble shows in ${call}.`] : [];
  if (before && turn > 0)
    return {
      facts: [...historyOf(setup, inputs.slice(0, -1)), ...where],
      exhibits: [{ kind: 'board', label: 'Your game now', frame: before, headings: headings?.[turn - 1] }],
      ask: `The next input is ${quoted(inputs.at(-1) ?? '')}. What should happen?`,
      ...{ legend, outcome },
    };
  if (board)
    return {
      facts: [...historyOf(setup, inputs), ...where],
      exhibits: [
        {
          kind: 'board',
          label: frames.length > inputs.length ? 'Your game now' : 'Your game before the last input',
          frame: board,
        },
      ],
      ask: call ? `What should ${call} do here?` : 'What should happen?',
      ...{ legend, outcome },
    };
  return {
    facts: [...historyOf([], inputs), ...where],
    exhibits: [{ kind: 'text', label: 'Calls, in this order', text: setup.join('\n') }],
    ask: expected ? 'What should the board look like afterwards?' : `What should ${call ?? 'these calls'} do here?`,
    outcome,
  };
}

/** The program's own screens. No reference plays its board, so the answer is the rule and what the referee saw. */
function screenScene({ evidence: { play } }: Check): Scene | undefined {
  const [before, after] = [play?.screens[play.at - 1], play?.screens[play.at]];
  // Where the opening screen is at fault, a question could not say what to look for without giving the answer.
  if (!before || after?.input === undefined) return undefined;
  return {
    facts: [],
    exhibits: [screenExhibit('Your screen', before.text, MOST_SCREEN_LINES)],
    ask: `The next input is ${quoted(after.input)}. What should happen?`,
    outcome: [screenExhibit('Their screen after it', after.text, MOST_SCREEN_LINES)],
  };
}

function runScene({ id, evidence }: Check, episodes: Episode[]): Scene {
  const episode = episodes.find(({ scenario }) => scenario.id === id);
  const shown = (blocks: { label: string; text: string }[]): Exhibit[] =>
    blocks.map(({ label, text }) => textExhibit(label, text));
  const { difference } = evidence;
  return {
    facts: episode?.facts ?? [],
    exhibits: episode?.given ?? shown(givenBlocks(evidence)),
    ask: 'What should the program print?',
    outcome: difference
      ? [{ kind: 'difference', difference }]
      : [...(episode?.outcome ?? []), ...shown(printedBlocks(evidence))],
  };
}

function aboutScene({ ask, outcome, ...shown }: Scene, check: Check, cause: Cause, report: Report): FailureQuestion {
  const seen = cause.explanation.includes(check.message) ? [] : [{ label: 'Seen', text: check.message }];
  return {
    topics: [cause.rule, check.id],
    asked: { ...shown, asks: [ask, THEN] },
    answer: {
      title: `A failure: ${check.id}`,
      exhibits: outcome,
      notes: [...ruleNotes([cause.rule], report), ...seen, ...diagnosisOf(cause, check.evidence.location)],
    },
  };
}

/** The failure is hidden, or too large for paper. A visible scenario of the same rule leads to the same code. */
function standIn(cause: Cause, episodes: Episode[], report: Report, luck: Luck): FailureQuestion | undefined {
  const alike = episodes.filter(({ rules }) => rules.includes(cause.rule));
  const [episode] = sortBy(alike, [({ scenario }) => luck(scenario.id)]);
  if (!episode) return undefined;
  const { asked, answer } = aboutEpisode(episode, report);
  const isHidden = report.checks.some(({ id, hidden }) => id === cause.check && hidden);
  const text = `It breaks this rule in ${isHidden ? 'a hidden scenario, which you should not describe' : 'a game that is not shown here'}.`;
  return {
    topics: [cause.rule, episode.scenario.id],
    asked,
    answer: { ...answer, notes: [...answer.notes, { label: 'Elsewhere', text }, ...diagnosisOf(cause, undefined)] },
  };
}

function diagnosisOf(cause: Cause, location: string | undefined): Note[] {
  const places = uniq([
    ...(cause.lines ?? []).map((line) => `${placeOf(line)}${line.code && `: ${excerpt(line.code.trim(), 1, 70)}`}`),
    ...(location && !cause.lines?.some(({ file, line }) => `${file}:${line}` === location) ? [location] : []),
  ]);
  return [
    ...(cause.explanation ? [{ label: 'Diagnosis', text: cause.explanation }] : []),
    ...(places.length > 0 ? [{ label: 'Suspect lines', text: places.join('\n') }] : []),
    ...fixesOf(cause)
      .slice(0, 2)
      .map((fix) => editNote('An edit that passes', fix)),
  ];
}

function editNote(label: string, { file, line, was, now }: ReturnType<typeof fixesOf>[number]): Note {
  return { label, text: `${file}:${line}: ${was.trim()}  ⟶  ${now.trim() || '(nothing)'}` };
}

function aboutBuilding({ problem, problemKind, ifMended }: Report): FailureQuestion[] {
  if (!problem || problemKind !== 'compile') return [];
  const lines = problem.split('\n');
  const first = lines.findIndex((line, at) => at > 0 && /\berror\b|undefined reference/.test(line));
  const message = excerpt(lines.slice(Math.max(0, first)).slice(0, 4).join('\n'), 4, 110);
  const edits = ifMended?.fixes.slice(0, 3).map((fix) => editNote("The compiler's suggestion", fix)) ?? [];
  return [
    {
      topics: [],
      asked: {
        facts: ['Your work did not build.'],
        exhibits: [{ kind: 'text', label: 'The message', text: message }],
        asks: ['What does the message mean?', 'What would you change?'],
      },
      answer: {
        title: 'It does not build',
        exhibits: [],
        notes: edits.length > 0 ? edits : [{ label: 'The grader said', text: excerpt(problem, 4) }],
      },
    },
  ];
}
