title: The remaining ghosts move in their old order after the first is eaten
rules: [eat-ghost]
board: |
  Co_<__.
  _>___<_
input: dd i
expect:
  score: 247
  board: |
    __C___.
    ___X_X_
