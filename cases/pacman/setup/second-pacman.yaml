title: A second Pacman is refused wherever it is put
rules: [add-pacman]
setup:
  - NewGame 2 3
  - AddPacman 0 0
  - AddPacman 1 2
  - AddPacman 0 0
expect:
  results: [true, false, false]
  board: |
    C__
    ___
