// What a course's own rules really do in its games, which may not be what their author meant.
import { isDeepStrictEqual } from 'node:util';
import { uniq, uniqBy } from 'es-toolkit';
import type { Script } from '../../../../reference/pacman/index.ts';
import type { OwnRules } from '../../../api/model.ts';
import { listed } from '../../../api/words.ts';
import { type Lab, replayIn } from '../lab.ts';
import { effectsIn } from '../model/suspects.ts';
import type { PacmanTrace } from '../model/trace.ts';
import { HANDOUT_RULE_IDS, statementOf } from '../rules.ts';
import { HOOKS, type HookName, hookNamesOf } from './hooks.ts';
import type { Question } from './spec.ts';

interface Departure {
  rule: string;
  hook: HookName;
  /** The lab's rules that give the usual answer there. */
  overrules: string[];
}

export function ownRulesOf(lab: Lab): OwnRules<Script, PacmanTrace> {
  const hooks = lab.courseRules.flatMap(({ id, hooks }) => hookNamesOf(hooks).map((hook) => ({ rule: id, hook })));
  const plain: Lab = { ...lab, variants: {}, courseRules: [] };
  const restated = HANDOUT_RULE_IDS.filter((id) => statementOf(id, lab) !== statementOf(id, plain));
  return {
    restated,
    changes: (script) => !isDeepStrictEqual(replayIn(lab, script).frames, replayIn(plain, script).frames),
    idleIn(scripts) {
      let idle = hooks;
      for (const script of scripts) {
        if (idle.length === 0) break;
        const seen = departuresIn(lab, script);
        idle = idle.filter(({ rule, hook }) => !seen.some((one) => one.rule === rule && one.hook === hook));
      }
      return idle.map(({ rule, hook }) => ({
        rule,
        says: `The hook ${hook} of the rule ${rule} changes nothing in any scenario or generated game`,
        isWhole: hooks.every((one) => one.rule !== rule || idle.includes(one)),
        mayExplain: (trial, comparison) =>
          [...effectsIn(trial, comparison)].some((effect) => HOOKS[hook].effects.includes(effect)),
      }));
    },
    contradictionsIn(scripts) {
      const seen = hooks.length > 0 ? scripts.flatMap((script) => departuresIn(lab, script)) : [];
      const isStated = (id: string): boolean => lab.courseRules.some((one) => one.id === id && one.statement);
      return uniq(seen.flatMap(({ overrules }) => overrules))
        .filter((id) => !isStated(id))
        .map((id) => {
          const by = seen.flatMap(({ rule, hook, overrules }) => (overrules.includes(id) ? `${hook} of ${rule}` : []));
          return `The rule ${id} is changed by ${listed(uniq(by))}, but students are still told: "${statementOf(id, lab)}" Give '${id}' a statement under rules in the module.`;
        });
    },
  };
}

function departuresIn(lab: Lab, script: Script): Departure[] {
  const seen: Departure[] = [];
  const courseRules = lab.courseRules.map((rule) => ({
    ...rule,
    onDeparture: (hook: HookName, question: Question) =>
      seen.push({ rule: rule.id, hook, overrules: HOOKS[hook].overrules(question) }),
  }));
  replayIn({ ...lab, courseRules }, script);
  return uniqBy(seen, (one) => JSON.stringify(one));
}
