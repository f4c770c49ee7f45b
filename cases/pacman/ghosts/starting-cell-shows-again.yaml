title: The food or capsule a ghost was added on shows when it leaves
rules: [ghost-covers]
board: |
  C_
  ._
  o_
setup:
  - AddGhost 1 0 right
  - AddGhost 2 0 right
input: i
expect:
  food: 2
  board: |
    C_
    .@
    o@
