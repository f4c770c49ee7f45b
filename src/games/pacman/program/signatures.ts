import { partition } from 'es-toolkit';
import { type Cause, type Check, type Findings, wholeCheck } from '../../../api/findings.ts';
import { listed } from '../../../api/words.ts';
import { FUNCTIONS } from '../names.ts';
import { type Binding, hasFormerName, signatureOf } from './api.ts';

export const SIGNATURE_RULE = 'api-signature';

/** Whether each function has its given name and parameters. Nothing is known of a protocol program's. */
export function signatureFindings(bindings: Binding[] | undefined): Partial<Findings> {
  if (!bindings) return {};
  const ofPartB = bindings.filter(({ api }) => api.part === 'B');
  const isPartAOnly = ofPartB.every(isAbsent);
  const checks = bindings.map((binding): Check => {
    const { api } = binding;
    const basis = {
      id: checkIdOf(binding),
      title: `${api.name} keeps its given name and parameters`,
      rules: [SIGNATURE_RULE],
      part: api.part,
    };
    if (isPartAOnly && api.part === 'B')
      return wholeCheck({ ...basis, verdict: 'skipped', message: 'Part B was not handed in.' });
    if (isAbsent(binding) && !FUNCTIONS.includes(api.id))
      return wholeCheck({
        ...basis,
        verdict: 'skipped',
        message: "It is not defined, which its item's rule pays for.",
      });
    if (!binding.found && !isAbsent(binding)) return wholeCheck({ ...basis, verdict: 'passed' });
    return wholeCheck({ ...basis, verdict: 'failed', message: complaintOf(binding) });
  });
  const failed = bindings.filter((_, index) => checks[index]?.verdict === 'failed');
  const [outdated, changed] = partition(failed, hasFormerName);
  const causeOf = (binding: Binding, explanation: string): Cause => ({
    rule: SIGNATURE_RULE,
    explanation,
    mistake: `${SIGNATURE_RULE}/${hasFormerName(binding) ? 'old-name' : 'changed'}`,
    check: checkIdOf(binding),
  });
  const absent = listed(ofPartB.map(({ api }) => api.name));
  return {
    checks,
    causes: [
      ...outdated.slice(0, 1).map((first) => causeOf(first, oldNamesSentence(outdated))),
      ...changed.map((binding) => causeOf(binding, complaintOf(binding))),
    ],
    notes: isPartAOnly ? [`Only Part A was handed in: ${absent} are not defined.`] : [],
  };
}

function isAbsent({ symbol, found }: Binding): boolean {
  return !symbol && !found;
}

function checkIdOf({ api }: Binding): string {
  return `api/${api.name}`;
}

function complaintOf(binding: Binding): string {
  if (hasFormerName(binding)) return oldNamesSentence([binding]);
  return `Expected ${signatureOf(binding.api)}; found ${binding.found ?? 'no definition'}.`;
}

function oldNamesSentence(outdated: Binding[]): string {
  const [old, own] = [outdated.map(({ symbol }) => symbol?.name ?? ''), outdated.map(({ api }) => api.name)].map(
    (names) => listed(names),
  );
  return outdated.length > 1
    ? `${old} are the old names; this year they must be ${own}.`
    : `${old} is the old name; this year it must be ${own}.`;
}
