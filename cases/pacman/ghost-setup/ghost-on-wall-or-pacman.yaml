title: A ghost is refused on a wall and on Pacman
rules: [add-ghost]
board: |
  #C_
setup:
  - AddGhost 0 0 right
  - AddGhost 0 1 right
  - AddGhost 0 2 right
expect:
  state: onGoing
  results: [false, false, true]
  board: |
    #C@
