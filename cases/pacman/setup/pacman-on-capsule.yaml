title: Pacman cannot be added on a capsule
rules: [add-pacman]
board: |
  o_
setup:
  - AddPacman 0 0
  - AddPacman 0 1
expect:
  score: 0
  food: 1
  results: [false, true]
  board: |
    oC
