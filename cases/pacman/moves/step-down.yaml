title: Pacman steps down to an empty cell
rules: [move-step]
board: |
  .__
  _C_
  ___
input: s
expect:
  board: |
    .__
    ___
    _C_
