import { sortBy } from 'es-toolkit';
import type { Report } from '../../../core/marking/report-fields.ts';
import type { Episode } from './episodes.ts';
import { quoteOf, rankedPairs } from './pairing.ts';
import type { Passage } from './passages.ts';
import type { Luck, Note, OralQuestion } from './question.ts';

/** For a course with too few visible scenarios, where there is no source to quote either. */
const LAST_RESORTS = [
  'Make up a small input. What should your program do with it, step by step?',
  'What data does your program keep while it runs, and what changes it?',
  'Which input was the hardest to get right, and how did you test it?',
];

/** Questions that any student can be asked, the best first. No two share a function or a rule while others are left. */
export function* codeQuestions(
  report: Report,
  episodes: Episode[],
  passages: Passage[],
  luck: Luck,
): Generator<OralQuestion & { isLastResort?: true }> {
  const [rules, quoted] = [new Set<string>(), new Set<string>()];
  const nameOf = (passage: Passage): string => passage.function || `${passage.file}:${passage.line}`;
  const isNew = (episode: Episode): boolean => !topicsOf(episode).some((topic) => rules.has(topic));
  const take = (episode: Episode | undefined, passage: Passage | undefined): void => {
    for (const topic of episode ? topicsOf(episode) : []) rules.add(topic);
    if (passage) quoted.add(nameOf(passage));
  };
  for (const { episode, passage } of rankedPairs(episodes, passages, luck)) {
    if (!isNew(episode) || quoted.has(nameOf(passage))) continue;
    take(episode, passage);
    yield aboutBoth(episode, passage, report);
  }
  for (const episode of sortBy(episodes, [({ scenario }) => luck(scenario.id)])) {
    if (!isNew(episode)) continue;
    take(episode, undefined);
    yield aboutEpisode(episode, report);
  }
  for (const passage of sortBy(passages, [(one) => luck(nameOf(one))])) {
    if (quoted.has(nameOf(passage))) continue;
    take(undefined, passage);
    yield { ...aboutPassage(passage), isLastResort: true };
  }
  for (const ask of LAST_RESORTS)
    yield {
      asked: { facts: [], exhibits: [], asks: [ask] },
      answer: { title: 'An open question', exhibits: [], notes: [{ label: 'Answer', text: 'There is no set one.' }] },
      isLastResort: true,
    };
}

/** One question on a setup is enough: they are much alike. */
function topicsOf({ scenario, rules, calls }: Episode): string[] {
  return [`scenario ${scenario.id}`, ...rules, ...(calls.length > 0 ? ['a setup'] : [])];
}

export function aboutEpisode(episode: Episode, report: Report): OralQuestion {
  const { scenario, facts, given, legend, ask, outcome } = episode;
  return {
    asked: { facts, exhibits: given, legend, asks: [ask, 'Which part of your code has to see to that, and how?'] },
    answer: { title: scenario.id, exhibits: outcome, notes: notesOn(episode, report) },
  };
}

function aboutBoth(episode: Episode, passage: Passage, report: Report): OralQuestion {
  const { asked, answer } = aboutEpisode(episode, report);
  const quote = quoteOf(passage, episode);
  const isCalled = episode.calls.includes(passage.function);
  const trace = isCalled
    ? `Follow a call of ${passage.function} through your code. What decides its result?`
    : `Do these lines run ${episode.moment}? If so, trace them. If not, when do they run?`;
  const caveat = { label: 'The code', text: 'Whether it runs here was not checked.' };
  return {
    asked: { ...asked, exhibits: [...asked.exhibits, { kind: 'code', quote }], asks: [episode.ask, trace] },
    answer: {
      ...answer,
      title: `${passage.function || passage.file}, with ${answer.title}`,
      notes: [...answer.notes, ...(isCalled ? [] : [caveat])],
    },
  };
}

function aboutPassage(passage: Passage): OralQuestion {
  return {
    asked: {
      facts: [],
      exhibits: [{ kind: 'code', quote: quoteOf(passage, undefined) }],
      asks: ['What do these lines do?', 'Make up a small input that reaches them, and go through them with it.'],
    },
    answer: {
      title: passage.function || passage.file,
      exhibits: [],
      notes: [{ label: 'Answer', text: "There is no set one. Follow the lines on the student's page." }],
    },
  };
}

function notesOn({ scenario, rules }: Episode, report: Report): Note[] {
  const check = report.checks.find(({ id }) => id === scenario.id);
  const verdict =
    check &&
    ({ passed: 'Passes this scenario.', failed: 'Fails this scenario.' } as Record<string, string>)[check.verdict];
  return [...ruleNotes(rules, report), ...(verdict ? [{ label: 'Their program', text: verdict }] : [])];
}

export function ruleNotes(ids: string[], { rules, scenariosAreRules }: Report): Note[] {
  return ids.flatMap((id) => {
    const statement = rules.find((rule) => rule.id === id)?.statement;
    return statement ? { label: scenariosAreRules ? 'The test' : `Rule ${id}`, text: statement } : [];
  });
}
