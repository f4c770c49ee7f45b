title: A scared ghost at a wall turns back only in a turn when it may move
rules: [scared-pace]
board: |
  Co_.
  _>_#
input: d ii
expect:
  board: |
    _C_.
    _X_#
