title: Pacman can eat a ghost with the last move of his power
rules: [power-length]
board: |
  _##
  Co^
  ._#
input: d iiiii iiii d
expect:
  score: 239
  state: onGoing
  board: |
    _##
    __C
    ._#
