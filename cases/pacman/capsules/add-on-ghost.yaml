title: A capsule is refused on a ghost, even one that stands on food
rules: [add-capsule]
board: |
  >._
setup:
  - AddGhost 0 1 right
  - AddCapsule 0 0
  - AddCapsule 0 1
  - AddCapsule 0 2
expect:
  food: 2
  results: [true, false, false, true]
  board: |
    @@o
