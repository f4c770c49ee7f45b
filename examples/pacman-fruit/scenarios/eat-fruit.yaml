title: A fruit scores, and the game goes on
rules: [eat-fruit]
board: |
  C%.
input: d
expect: { score: 99, food: 1, state: onGoing }
