title: Standing still is charged to the score
rules: [turn-cost]
board: |
  C_.
input: ii
expect:
  score: -2
