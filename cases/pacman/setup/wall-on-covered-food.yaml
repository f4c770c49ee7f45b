title: A wall is refused where a ghost stands on food
rules: [add-wall]
board: |
  ._
setup:
  - AddGhost 0 0 right
  - AddWall 0 0
  - AddWall 0 1
expect:
  food: 1
  results: [true, false, true]
  board: |
    @#
