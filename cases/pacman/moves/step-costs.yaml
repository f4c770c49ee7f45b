title: Each step is charged to the score
rules: [turn-cost]
board: |
  C___.
input: ddd
expect:
  score: -3
