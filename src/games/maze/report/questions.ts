import { group } from 'd3-array';
import { uniq } from 'es-toolkit';
import type { Question } from '../../../api/findings.ts';
import type { Topic } from '../judge/observation.ts';
import type { Turn } from '../model/turn.ts';
import { screenOf } from './evidence.ts';

/** Why one rule is pending. */
export interface Doubt {
  rule: string;
  topic: Topic;
  message: string;
  turn?: Turn;
}

/** Each question is the same for every student, so that a class's can be sorted by it. The hint says how to answer. */
const QUESTIONS: Record<Topic, [question: string, hint?: string]> = {
  start: ['How does one get to the board, and how is it drawn?', '"answers" or "layout"'],
  keys: ['What is typed to move?', '"words"'],
  model: ['Is the game read rightly?', '"layout", "legend" or "words"'],
  glyphs: ['What does each glyph stand for?', '"legend"'],
  list: ['Does the game list the legal moves?', 'a "moves" pattern'],
  ending: ['Has the game ended where it should?', 'an "over" pattern'],
  points: ['Does the game keep and show the points?', 'a "points" pattern'],
  enemies: ['Does a game without enemies keep the rules on enemies?'],
  rates: ['Are walls and treasure dealt at the right rates?'],
  feature: ['Which Step 2 feature does the source have, if any?', '"feature"'],
  once: ['Is this a fault?'],
  unseen: ['Does the source keep the rules that play could not reach?'],
};

export function questionsOf(doubts: Doubt[]): Question[] {
  const kindOf = ({ topic, rule }: Doubt): string => (topic === 'once' ? rule : topic);
  return [...group(doubts, kindOf).values()].map((alike) => {
    const { topic } = alike[0] as Doubt;
    const [question, hint] = QUESTIONS[topic];
    const turn = alike.find((doubt) => doubt.turn)?.turn;
    const sentences = [
      question,
      ...uniq(alike.map(({ message }) => message)),
      ...(hint ? [`Giving ${hint} in a hint file may settle it.`] : []),
    ];
    return {
      kind: `maze-${topic}`,
      text: sentences.join(' '),
      rules: uniq(alike.map(({ rule }) => rule)),
      ...(turn && { screen: screenOf(turn) }),
    };
  });
}
