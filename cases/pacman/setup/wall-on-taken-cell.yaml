title: A wall is refused on a wall, on food and on Pacman
rules: [add-wall]
board: |
  #.C_
setup:
  - AddWall 0 0
  - AddWall 0 1
  - AddWall 0 2
  - AddWall 0 3
expect:
  food: 1
  results: [false, false, false, true]
  board: |
    #.C#
