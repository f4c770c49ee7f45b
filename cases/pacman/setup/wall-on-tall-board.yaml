title: A wall fits the last row of a tall board but not the mirrored cell
rules: [add-wall]
setup:
  - NewGame 4 2
  - AddWall 3 1
  - AddWall 1 3
expect:
  results: [true, false]
  board: |
    __
    __
    __
    _#
