import { maxBy } from 'es-toolkit';
import { type Constants, GAME_RULES, replay, type Script } from '../../../../reference/pacman/index.ts';
import type { Audit } from '../../../api/game.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { compare } from '../judge/compare.ts';
import { scenarioOf, trialOf } from '../judge/trial.ts';
import { CATALOGUE } from '../mistakes/catalogue.ts';
import type { Mistake } from '../mistakes/mistake.ts';
import { STATEMENTS } from '../rules.ts';
import { sizeOf } from '../script.ts';
import type { Settings } from '../settings.ts';
import { generateGame } from './generate.ts';
import { shrink } from './shrink.ts';

const MOST_GAMES_SEARCHED = 6000;
const KILLERS_COMPARED = 5;

export async function audit(all: Scenario<Script>[], { constants }: Settings): Promise<Audit<Script>> {
  // An unscored scenario costs a student nothing, so it kills nothing.
  const scenarios = all.filter(({ scored }) => scored);
  const facts = scenarios.map((scenario) => {
    const events = replay(scenario.script, { constants }).events.flat();
    const killed = CATALOGUE.filter((mistake) => kills(scenario.script, mistake, constants)).map(({ id }) => id);
    const fired = new Set<string>(['end-game', ...events.map(({ rule }) => rule)]);
    return {
      scenario,
      fired,
      killed,
      merits: new Set([...killed, ...events.map(({ rule, details }) => [rule, ...details].join(' '))]),
    };
  });
  const killed = new Set(facts.flatMap((fact) => fact.killed));
  const survivors: Audit<Script>['survivors'] = [];
  const games: Script[] = [];
  for (const mistake of CATALOGUE.filter(({ id }) => !killed.has(id))) {
    const script = await killerOf(mistake, games, constants);
    const title = STATEMENTS[mistake.rule](constants).replace(/\.$/, '');
    survivors.push({
      id: mistake.id,
      rule: mistake.rule,
      description: mistake.says(constants),
      killer: script && { title, script },
    });
  }
  const isObservable = (rule: string): boolean => (GAME_RULES as readonly string[]).includes(rule);
  return {
    rules: GAME_RULES.map((id) => ({
      id,
      exercisedBy: facts.filter(({ fired }) => fired.has(id)).length,
      taggedBy: scenarios.filter(({ rules }) => rules.includes(id)).length,
    })),
    mistakes: CATALOGUE.length,
    survivors,
    redundant: redundantAmong(facts),
    mistagged: facts.flatMap(({ scenario, fired }) => {
      const rules = scenario.rules.filter((rule) => isObservable(rule) && !fired.has(rule));
      return rules.length > 0 ? [{ id: scenario.id, rules }] : [];
    }),
  };
}

/** Whether a program with this mistake would fail this game. */
export function kills(script: Script, mistake: Mistake, constants: Constants): boolean {
  const { results, frames } = replay(script, { constants, replacements: [mistake.replace] });
  const trial = trialOf(scenarioOf(script, ''), { results, frames, checksLeaks: false, stderr: '' }, constants);
  return compare(trial, [], constants).first !== undefined;
}

async function killerOf(mistake: Mistake, games: Script[], constants: Constants): Promise<Script | undefined> {
  const found: Script[] = [];
  for (
    let index = 0;
    index < MOST_GAMES_SEARCHED && found.length < KILLERS_COMPARED && !(found.length > 0 && index > 500);
    index++
  ) {
    const game = games[index] ?? generateGame(0, index, constants);
    games[index] = game;
    if (kills(game, mistake, constants)) found.push(game);
  }
  const smallest = maxBy(found, (script) => -sizeOf(script));
  return (
    smallest &&
    shrink(smallest, async (scripts) => scripts.map((script) => kills(script, mistake, constants)), constants)
  );
}

/** Drops the largest first, for as long as every kill and every case of a rule is left to some other scenario. */
function redundantAmong(facts: { scenario: Scenario<Script>; merits: Set<string> }[]): string[] {
  const holders = new Map<string, number>();
  for (const { merits } of facts) for (const merit of merits) holders.set(merit, (holders.get(merit) ?? 0) + 1);
  const redundant = new Set<string>();
  for (const { scenario, merits } of facts.toSorted((a, b) => sizeOf(b.scenario.script) - sizeOf(a.scenario.script))) {
    // What a scenario does to a program's memory is beyond the engine's sight.
    const isAboutMemory = scenario.rules.some((rule) => rule === 'memory-safety' || rule === 'end-game');
    if (isAboutMemory || [...merits].some((merit) => holders.get(merit) === 1)) continue;
    for (const merit of merits) holders.set(merit, (holders.get(merit) ?? 0) - 1);
    redundant.add(scenario.id);
  }
  return facts.flatMap(({ scenario }) => (redundant.has(scenario.id) ? [scenario.id] : []));
}
