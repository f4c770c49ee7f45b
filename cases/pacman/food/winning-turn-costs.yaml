title: The winning turn is charged like any other
rules: [turn-cost]
board: |
  C.
input: d
expect:
  score: 9
  state: winning
