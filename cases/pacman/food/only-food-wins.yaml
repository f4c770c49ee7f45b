title: Eating the only food wins the game
rules: [win]
board: |
  C.
input: d
expect:
  food: 0
  state: winning
  board: |
    _C
