title: Moves into a wall use up power
rules: [power-length]
board: |
  _##
  Co^
  ._#
input: d wwwww wwwww d
expect:
  score: 38
  state: losing
  board: |
    _##
    __@
    ._#
