title: A ghost is deadly on the first move after power, idle turns having used it up
rules: [power-length]
board: |
  _##
  Co^
  ._#
input: d iiiii iiiii d
expect:
  score: 38
  state: losing
  board: |
    _##
    __@
    ._#
