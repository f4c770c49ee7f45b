title: A capsule is refused beyond each side of the board
rules: [add-capsule]
setup:
  - NewGame 2 3
  - AddCapsule -1 -1
  - AddCapsule -1 0
  - AddCapsule 0 -1
  - AddCapsule 2 0
  - AddCapsule 0 3
  - AddCapsule 2 3
  - AddCapsule 1 2
expect:
  food: 1
  results: [false, false, false, false, false, false, true]
  board: |
    ___
    __o
