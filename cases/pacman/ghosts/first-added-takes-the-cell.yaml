title: Of two ghosts heading for one cell, the one added first gets it
rules: [ghost-order]
board: |
  C___.
  _>_<_
input: i
expect:
  board: |
    C___.
    __@_@
