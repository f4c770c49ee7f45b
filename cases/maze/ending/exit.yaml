title: The exit ends the game and pays a point
rules: [exit-ends, exit-point]
board: |
  H_
  _X
input: [right, down]
# No treasure on the way, so the point is all.
expect:
  state: escaped
  points: [1]
