title: Pieces go in the four corners of a wide board without a stray write
rules: [memory-safety]
setup:
  - NewGame 2 45
  - AddWall 0 0
  - AddFood 0 44
  - AddFood 1 0
  - AddPacman 1 44
expect:
  results: [true, true, true, true]
  board: |
    #___________________________________________.
    .___________________________________________C
