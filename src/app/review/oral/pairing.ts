// Which code to show beside which episode. It goes by their words, so it is a guess, and the questions never assert it.

import { maxBy, range, sum, uniq } from 'es-toolkit';
import type { Episode } from './episodes.ts';
import type { Passage } from './passages.ts';
import type { Luck, Quote } from './question.ts';

const MOST_LINES_QUOTED = 10;
/** More branches or events than this make a question no better. */
const PLENTY = 4;
const BRANCH = /\b(if|elif|else|for|while|switch|case|match)\b|\?/g;

const WEIGHTS = {
  /** The setup ends with a call of the function. Its earlier calls only prepare the board. */
  called: 3,
  /** For the share of the episode's words that the function's name has, and that its body has. */
  name: 3,
  body: 3,
  /** Code that decides something leaves more to explain. */
  branching: 2,
  /** So does a turn in which several rules meet, or a setup in which some call is refused. */
  events: 2,
  /** Enough to vary the choice among good pairs, and too little to choose a poor one. */
  luck: 2,
};

export interface Pair {
  episode: Episode;
  passage: Passage;
}

/** The best first. A function that a setup calls goes only with a setup that calls it, and any other only with play. */
export function rankedPairs(episodes: Episode[], passages: Passage[], luck: Luck): Pair[] {
  const setupCalls = new Set(episodes.flatMap(({ calls }) => calls));
  const topics = episodes.map((episode) => ({
    episode,
    words: topicOf(episode),
    appeal: WEIGHTS.events * Math.min(1, episode.events / PLENTY) + WEIGHTS.luck * luck(episode.scenario.id),
  }));
  const scored = passages.flatMap((passage) => {
    const code = passage.lines.join('\n');
    const [name, body] = [new Set(wordsOf(passage.function)), new Set(wordsOf(code))];
    const branching = Math.min(1, (code.match(BRANCH)?.length ?? 0) / PLENTY);
    const own =
      WEIGHTS.branching * branching + WEIGHTS.luck * luck(`${passage.file} ${passage.function || passage.line}`);
    return topics.flatMap(({ episode, words, appeal }) => {
      const isCalled = episode.calls.includes(passage.function);
      if (!isCalled && (episode.calls.length > 0 || setupCalls.has(passage.function))) return [];
      const share = (known: Set<string>): number =>
        words.filter((word) => known.has(word)).length / (words.length || 1);
      const isSubject = isCalled && episode.calls.at(-1) === passage.function;
      const fit = WEIGHTS.name * share(name) + WEIGHTS.body * share(body);
      const score = isCalled ? WEIGHTS.called * Number(isSubject) + share(name) : fit;
      return { episode, passage, score: score + own + appeal };
    });
  });
  return scored.sort((a, b) => b.score - a.score);
}

/** Of a long passage, the lines that have the most of the episode's words. */
export function quoteOf(passage: Passage, episode: Episode | undefined): Quote {
  const words = episode ? topicOf(episode) : [];
  const hits = passage.lines.map((line) => wordsOf(line).filter((word) => words.includes(word)).length);
  const starts = range(Math.max(1, passage.lines.length - MOST_LINES_QUOTED + 1));
  const start = maxBy(starts, (at) => sum(hits.slice(at, at + MOST_LINES_QUOTED)) + (hits[at + 1] ?? 0) / 2) ?? 0;
  const lines = passage.lines.slice(start, start + MOST_LINES_QUOTED);
  return { ...passage, line: passage.line + start, lines, isCut: lines.length < passage.lines.length };
}

/** A plain program's rules are only names of tests, so there the input's words stand in. */
function topicOf({ rules, given }: Episode): string[] {
  const inputs = given.flatMap((exhibit) => (exhibit.kind === 'text' && exhibit.label === 'Input' ? exhibit.text : []));
  return wordsOf([...rules, ...inputs].join(' '));
}

/** `MoveGhosts` and `ghost-move` have the same: the first letters of each word, in lower case. */
function wordsOf(text: string): string[] {
  const words = text.match(/[A-Z]?[a-z]{3,}|[A-Z][a-z]{2}|[A-Z]{3,}/g) ?? [];
  return uniq(words.map((word) => word.toLowerCase().slice(0, 4)));
}
