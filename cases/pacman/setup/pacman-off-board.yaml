title: Pacman is refused beyond each side of the board
rules: [add-pacman]
setup:
  - NewGame 2 3
  - AddPacman -1 -1
  - AddPacman -1 0
  - AddPacman 0 -1
  - AddPacman 2 0
  - AddPacman 0 3
  - AddPacman 2 3
  - AddPacman 1 2
expect:
  results: [false, false, false, false, false, false, true]
  board: |
    ___
    __C
