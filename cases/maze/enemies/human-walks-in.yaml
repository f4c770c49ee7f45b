title: The human steps onto an enemy
rules: [human-meets-enemy]
board: |
  HE_
  ___
  __X
input: [right]
# The enemy is left alone on the square.
expect:
  state: destroyed
  board: |
    _E_
    ___
    __X
