title: A wall or an edge stops the human
rules: [move-blocked]
board: |
  H#E
  ___
  __X
input: [up, left, right]
# None of the three is legal, so it is still the first turn.
expect:
  board: |
    H#E
    ___
    __X
  turn: human
