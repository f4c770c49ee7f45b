// From the names under `waive` in assignment.yaml to rules.

import { camelCase, uniq } from 'es-toolkit';
import type { GameSettings } from '../api/assignment.ts';
import type { Scenario } from '../api/scenario.ts';
import { findName, listed, unknownName } from '../api/words.ts';
import { hiddenName } from './marking/hidden-name.ts';
import { throwProblems, type YamlFile } from './yaml-file.ts';

type Finding = { rule: string } | { problem: string };

interface Rubric {
  rules: string[];
  marks: string[];
  settings: GameSettings;
}

/** As they are typed, since a scenario may be called 01. */
export function waivedNames(file: YamlFile): string[] {
  return file.peek('waive') == null ? [] : [file.peekText('waive')].flat().map(String);
}

export function waivedRules(file: YamlFile, rubric: Rubric): string[] {
  return rulesIn(file, (name) => {
    const rule = findName(name, rubric.rules);
    return rule ? { rule } : { problem: whyNoRule(name, rubric) };
  });
}

/** For a plain program, given its whole suite. A hidden scenario's rule does not give its name away. */
export function waivedScenarios(file: YamlFile, suite: Scenario[]): string[] {
  const hidden = suite.filter((scenario) => scenario.hidden);
  const names = suite.flatMap(({ id, rules }) => [id, ...rules]);
  return rulesIn(file, (name) => {
    const spelling = findName(name, names) ?? findName(name.replace(/^\.\/|\.ya?ml$/gi, ''), names);
    const named = suite.find(({ id, rules }) => spelling !== undefined && [id, ...rules].includes(spelling));
    const numbered = hidden.find((_, index) => hiddenName(index + 1) === name.toLowerCase());
    if (named && numbered && named !== numbered)
      return {
        problem: `"${name}" is a scenario's own name, and also what students see for ${numbered.id}; write ${named.id}.yaml for the first or ${numbered.rules[0]} for the second`,
      };
    const scenario = named ?? numbered;
    if (!scenario) return { problem: whyNoScenario(name, uniq(names), hidden.length) };
    const [rule = scenario.id] = scenario.rules;
    return scenario.scored ? { rule } : { problem: `"${name}" is not scored, so it has no points to give` };
  });
}

function rulesIn(file: YamlFile, find: (name: string) => Finding): string[] {
  const rules = waivedNames(file).flatMap((name, index) => {
    const found = find(name);
    if ('rule' in found) return [found.rule];
    file.complain(['waive', index], name.includes(',') ? `several names need brackets: [${name}]` : found.problem);
    return [];
  });
  throwProblems(file.problems);
  return uniq(rules);
}

function whyNoRule(name: string, { rules, marks, settings }: Rubric): string {
  const rates = 'deductions' in settings ? Object.keys(settings.deductions ?? {}) : [];
  const rate = findName(camelCase(name), rates) ?? findName(camelCase(name).replace(/s$/, ''), rates);
  if (rate) return `"${name}" is a deduction, not a rule; to charge nothing, set ${rate} to 0 under "deductions"`;
  if (findName(name, marks)) return `"${name}" is a mark by hand, not a rule; give it in the marks`;
  if (name.includes('/')) return `"${name}" looks like a scenario; name the rule that it was charged to`;
  return unknownName('rule', name, rules);
}

function whyNoScenario(name: string, names: string[], hiddenCount: number): string {
  if (!/^hidden\/\d+$/i.test(name) || hiddenCount === 0) return unknownName('scenario', name, names);
  return `students see no "${name}"; the hidden scenarios are ${listed(uniq([1, hiddenCount]).map(hiddenName), 'to')}`;
}
