title: A square with an enemy is in the list
rules: [moves-listed]
board: |
  HE_
  $__
  __X
# Only walls and edges make a move illegal.
expect:
  moves: [down, right]
