title: A board is rolled again until it has a path
rules: [step-2-feature]
seed: 3
feature: always-solvable
# A path begins with a legal move, so the game is under way.
expect:
  state: playing
  turn: human
