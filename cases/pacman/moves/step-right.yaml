title: Pacman steps right to an empty cell
rules: [move-step]
board: |
  .__
  _C_
  ___
input: d
expect:
  board: |
    .__
    __C
    ___
