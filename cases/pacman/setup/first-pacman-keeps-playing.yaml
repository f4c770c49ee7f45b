title: The first Pacman still moves after a second was refused
rules: [add-pacman]
board: |
  C__
  __.
setup:
  - AddPacman 1 0
input: d
expect:
  results: [false]
  board: |
    _C_
    __.
