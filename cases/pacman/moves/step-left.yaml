title: Pacman steps left to an empty cell
rules: [move-step]
board: |
  .__
  _C_
  ___
input: a
expect:
  board: |
    .__
    C__
    ___
