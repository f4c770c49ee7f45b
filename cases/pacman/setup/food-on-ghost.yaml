title: Food cannot be slipped under a ghost
rules: [add-food]
board: |
  >_
setup:
  - AddFood 0 0
  - AddFood 0 1
expect:
  food: 1
  results: [false, true]
  board: |
    @.
