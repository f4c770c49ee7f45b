export const PART_A_RULES = [
  'new-game',
  'end-game',
  'add-wall',
  'add-food',
  'add-pacman',
  'move-step',
  'move-blocked',
  'eat-food',
  'turn-cost',
  'win',
] as const;

export const PART_B_RULES = [
  'add-ghost',
  'ghost-limit',
  'add-capsule',
  'ghost-step',
  'ghost-covers',
  'ghost-order',
  'ghost-bounce',
  'ghost-boxed-in',
  'pacman-meets-ghost',
  'ghost-catches-pacman',
  'eat-capsule',
  'scared-look',
  'scared-pace',
  'power-length',
  'power-refresh',
  'eat-ghost',
  'scared-ghost-arrives',
] as const;

export const GAME_RULES = [...PART_A_RULES, ...PART_B_RULES] as const;

export type GameRuleId = (typeof GAME_RULES)[number];

export function isPartBRule(id: string): boolean {
  return (PART_B_RULES as readonly string[]).includes(id);
}
