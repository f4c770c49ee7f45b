title: A move into a wall or the boundary is charged to the score
rules: [turn-cost]
board: |
  C#.
  ___
input: dw
expect:
  score: -2
