title: A ghost is refused beyond each side of the board
rules: [add-ghost]
setup:
  - NewGame 2 3
  - AddGhost -1 -1 right
  - AddGhost -1 0 right
  - AddGhost 0 -1 right
  - AddGhost 2 0 right
  - AddGhost 0 3 right
  - AddGhost 2 3 right
  - AddGhost 1 2 right
expect:
  results: [false, false, false, false, false, false, true]
  board: |
    ___
    __@
