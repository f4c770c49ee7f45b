title: The turn in which a capsule is eaten is charged, and so is the next
rules: [turn-cost]
board: |
  Co.
input: di
expect:
  score: 48
