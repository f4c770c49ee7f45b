title: Edges and walls are left out of the list
rules: [moves-listed]
board: |
  H#_
  ___
  __X
# Up and left are edges, and right is a wall.
expect:
  moves: [down]
