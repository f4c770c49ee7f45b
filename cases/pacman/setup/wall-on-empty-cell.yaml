title: A wall appears at the row and column asked for
rules: [add-wall]
setup:
  - NewGame 2 3
  - AddWall 0 2
  - AddWall 1 0
expect:
  food: 0
  results: [true, true]
  board: |
    __#
    #__
