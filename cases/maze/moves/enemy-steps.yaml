title: Each enemy moves in its turn
rules: [move-step]
board: |
  H_E
  ___
  E_X
input: [down, down, right]
# One round: the human down, the first enemy down, the second right.
expect:
  board: |
    ___
    H_E
    _EX
  turn: human
