title: Pacman is refused on a wall and on food, and can still be added elsewhere
rules: [add-pacman]
board: |
  #._
setup:
  - AddPacman 0 0
  - AddPacman 0 1
  - AddPacman 0 2
expect:
  score: 0
  food: 1
  results: [false, false, true]
  board: |
    #.C
