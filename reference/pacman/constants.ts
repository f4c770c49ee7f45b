export interface Constants {
  foodScore: number;
  capsuleScore: number;
  ghostScore: number;
  turnCost: number;
  capsuleDuration: number;
  maxGhosts: number;
}

export const HANDOUT_CONSTANTS: Constants = {
  foodScore: 10,
  capsuleScore: 50,
  ghostScore: 200,
  turnCost: 1,
  capsuleDuration: 10,
  maxGhosts: 30,
};
