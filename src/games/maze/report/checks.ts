import { RULE_IDS, type RuleId, type Script } from '../../../../reference/maze/index.ts';
import { type Check, wholeCheck } from '../../../api/findings.ts';
import type { Scenario } from '../../../api/scenario.ts';
import { type Ruling, rulingOn } from '../judge/verdicts.ts';
import type { RefereeResult } from '../referee.ts';
import { partOf, statementOf } from '../rules.ts';
import { type EvidenceContext, evidenceOf } from './evidence.ts';
import type { Doubt } from './questions.ts';

const MISSED = 'These inputs did not bring the rule about on the board that this game makes from the seed.';

/** A drawn board cannot be forced on a student's game. Such a scenario only says which rules to judge. */
export function isPlayable({ script }: Scenario<Script>): boolean {
  return !script.board && script.inputs.length > 0;
}

/** A check for each rule as it held in all games, and for each played scenario. The doubts are of the undetermined. */
export function checksOf(
  { observations, followed, obstacle }: Pick<RefereeResult, 'observations' | 'followed' | 'obstacle'>,
  context: EvidenceContext,
): { checks: Check[]; doubts: Doubt[] } {
  const { scenarios, isWholeSuite, assignment } = context.examination;
  const doubts: Doubt[] = [];
  const checkOf = (
    heading: Pick<Check, 'id' | 'title'> & Partial<Check>,
    rule: string,
    ruling: Ruling | undefined,
    whyUnseen: string,
  ): Check => {
    const {
      verdict = 'undetermined',
      message = obstacle?.message ?? whyUnseen,
      shown,
      topic = obstacle?.topic ?? 'unseen',
    } = ruling ?? {};
    const check = wholeCheck({
      ...heading,
      rules: [rule],
      part: partOf(rule),
      verdict,
      message,
      evidence: shown ? evidenceOf(shown, context) : {},
    });
    if (verdict === 'undetermined' && check.scored)
      doubts.push({ rule, topic, message, turn: shown?.where?.turn ?? obstacle?.turn });
    return check;
  };
  const about = (rule: string): typeof observations => observations.filter((observation) => observation.rule === rule);
  const named = scenarios.flatMap((scenario) => (isPlayable(scenario) ? [] : scenario.rules));
  const rules: string[] = RULE_IDS.filter((rule) => isWholeSuite || named.includes(rule));
  const ofRules = rules.map((rule) => {
    const title = statementOf(rule as RuleId, assignment.settings.constants);
    return checkOf(
      { id: rule, title },
      rule,
      rulingOn(about(rule)),
      'No game that the referee played put this to the test.',
    );
  });
  const ofScenarios = scenarios.filter(isPlayable).flatMap(({ id, title, scored, hidden, script, rules: own }) =>
    own.map((rule) => {
      const ruling = rulingOn(about(rule), followed?.get(script) ?? []);
      // A seed gives each student a different board, so a scenario may never meet its rule. The rule's own check decides.
      const isSkipped = (ruling?.verdict ?? 'undetermined') === 'undetermined' && rules.includes(rule);
      return checkOf(
        { id, title, scored, hidden },
        rule,
        isSkipped ? { message: MISSED, ...ruling, verdict: 'skipped' } : ruling,
        MISSED,
      );
    }),
  );
  return { checks: [...ofRules, ...ofScenarios], doubts };
}
