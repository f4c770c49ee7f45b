title: A random enemy with one way out takes it
rules: [move-step]
enemies: random
board: |
  H#E
  _#_
  __X
input: [down]
# Walls leave the enemy only the square below.
expect:
  board: |
    _#_
    H#E
    __X
  turn: human
