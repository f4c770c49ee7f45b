title: Food does not replace a capsule
rules: [add-food]
board: |
  o_
setup:
  - AddFood 0 0
  - AddFood 0 1
expect:
  food: 2
  results: [false, true]
  board: |
    o.
