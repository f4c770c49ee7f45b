title: A game with more columns than rows is freed
rules: [end-game]
board: |
  C_#___.
  _______
input: d
expect:
  board: |
    _C#___.
    _______
