title: The end gives the points of every player
rules: [final-report]
board: |
  H$#
  #X#
  E$_
input: [right, right, down]
# The human has a treasure and the exit; the enemy has a treasure.
expect:
  state: escaped
  points: [101, 100]
