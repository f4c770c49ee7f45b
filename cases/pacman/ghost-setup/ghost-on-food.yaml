title: A ghost may be added on food, which still counts
rules: [add-ghost]
board: |
  ._
setup:
  - AddGhost 0 0 right
expect:
  food: 1
  results: [true]
  board: |
    @_
