title: Eating food scores and lowers the food count
rules: [eat-food]
board: |
  C..
input: d
expect:
  score: 9
  food: 1
  state: onGoing
  board: |
    _C.
