title: Food fits the last row of a tall board but not the mirrored cell
rules: [add-food]
setup:
  - NewGame 4 2
  - AddFood 3 1
  - AddFood 1 3
expect:
  food: 1
  results: [true, false]
  board: |
    __
    __
    __
    _.
