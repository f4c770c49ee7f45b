title: Pacman appears at the row and column asked for
rules: [add-pacman]
setup:
  - NewGame 3 2
  - AddPacman 2 1
expect:
  results: [true]
  board: |
    __
    __
    _C
