title: On an enemy's turn the list is the enemy's
rules: [moves-listed]
board: |
  H_E
  __#
  __X
input: [down]
# The enemy has the edge above and to its right, and a wall below.
expect:
  turn: enemy1
  moves: [left]
