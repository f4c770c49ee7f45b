title: Eating a capsule scores and lowers the food count
rules: [eat-capsule]
board: |
  Co.
input: d
expect:
  score: 49
  food: 1
  state: onGoing
  board: |
    _C.
