title: An enemy that steps onto another loses its turn
rules: [enemy-meets-enemy]
board: |
  HEE
  ___
  __X
input: [down, right]
# Neither has moved, and the second enemy is next.
expect:
  board: |
    _EE
    H__
    __X
  turn: enemy2
