title: Steps use up power
rules: [power-length]
board: |
  _##
  Co^
  ._#
input: d ad ad ad ad ad d
expect:
  score: 38
  state: losing
  board: |
    _##
    __@
    ._#
