title: Food that a ghost has crossed can be eaten
rules: [ghost-covers]
board: |
  _C_.
  >.__
input: iis
expect:
  score: 7
  food: 1
  board: |
    ___.
    _C_@
