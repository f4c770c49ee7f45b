title: The slow rhythm counts from the capsule and not from the start of the game
rules: [scared-pace]
board: |
  Co___.
  >_____
input: id iii
expect:
  board: |
    _C___.
    ___X__
