title: A treasure pays an enemy that takes it
rules: [treasure-points]
board: |
  H$E
  ___
  __X
input: [down, left]
# The enemy is the current player when it steps left.
expect:
  points: [0, 100]
