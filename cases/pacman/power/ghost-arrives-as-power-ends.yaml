title: A ghost that reaches Pacman in the turn his power ends catches him
rules: [power-length]
board: |
  Co_____<.
input: d iiiii iiiii
expect:
  score: 39
  state: losing
  board: |
    _@______.
