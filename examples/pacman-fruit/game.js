import { extendPacman } from 'grade/game';

export default extendPacman({
  constants: { fruitScore: 100 },
  items: { fruit: { glyph: '%' } },
  rules: {
    'add-fruit': { points: 2 },
    'eat-fruit': {
      points: 4,
      statement: ({ fruitScore }) => `A fruit adds ${fruitScore} to the score, and leaves the count of food as it is.`,
      scoreFor: ({ item, constants }) => (item === 'fruit' ? constants.fruitScore : undefined),
    },
  },
});
