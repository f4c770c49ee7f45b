title: A capsule takes the place of food and leaves the count alone
rules: [add-capsule]
board: |
  ..
setup:
  - AddCapsule 0 0
expect:
  food: 2
  results: [true]
  board: |
    o.
