title: A wall is refused on a ghost and on a capsule
rules: [add-wall]
board: |
  >o_
setup:
  - AddWall 0 0
  - AddWall 0 1
  - AddWall 0 2
expect:
  food: 1
  results: [false, false, true]
  board: |
    @o#
