title: Pacman cannot be added on a ghost
rules: [add-pacman]
board: |
  >_
setup:
  - AddPacman 0 0
  - AddPacman 0 1
expect:
  state: onGoing
  results: [false, true]
  board: |
    @C
