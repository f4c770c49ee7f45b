title: A ghost may be added on a capsule, which still counts
rules: [add-ghost]
board: |
  o_
setup:
  - AddGhost 0 0 right
expect:
  food: 1
  results: [true]
  board: |
    @_
