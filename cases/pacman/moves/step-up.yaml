title: Pacman steps up to an empty cell
rules: [move-step]
board: |
  .__
  _C_
  ___
input: w
expect:
  board: |
    .C_
    ___
    ___
