title: Food stays behind when the ghost on it turns back, in each direction
rules: [ghost-covers]
board: |
  #._#_
  _.#..
  C___#
setup:
  - AddGhost 0 1 left
  - AddGhost 1 1 right
  - AddGhost 1 3 up
  - AddGhost 1 4 down
input: i
expect:
  food: 4
  board: |
    #.@#@
    @.#..
    C__@#
