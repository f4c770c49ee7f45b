// A deduction has only a name and a detail. These say what the built-in games' are for.

const DEDUCTIONS = new Map<string, { fault: string; advice?: string }>([
  [
    'global-variable',
    {
      fault: 'The program has a global variable: one declared outside every function, and not const.',
      advice: 'Each one costs points. Make it const if it never changes, or else keep it in the Game struct.',
    },
  ],
  ['does-not-compile', { fault: 'The program does not compile.' }],
  ['does-not-run', { fault: 'The program builds, but does not run.' }],
]);

export function sentenceOnDeduction(reason: string): string {
  return DEDUCTIONS.get(reason)?.fault ?? `The program loses points for ${reason}, and its page says why.`;
}

/** For the student, where the detail alone would not tell them. */
export function explanationOfDeduction(reason: string): string | undefined {
  const { fault, advice } = DEDUCTIONS.get(reason) ?? {};
  return advice && `${fault} ${advice}`;
}
