title: A capsule on an empty cell counts as one more food
rules: [add-capsule]
setup:
  - NewGame 2 3
  - AddCapsule 0 2
  - AddCapsule 1 0
expect:
  food: 2
  results: [true, true]
  board: |
    __o
    o__
