title: Food is refused on a wall, on food and on Pacman, and is not counted
rules: [add-food]
board: |
  #.C_
setup:
  - AddFood 0 0
  - AddFood 0 1
  - AddFood 0 2
  - AddFood 0 3
expect:
  food: 2
  results: [false, false, false, true]
  board: |
    #.C.
