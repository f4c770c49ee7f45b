title: An enemy steps onto the human
rules: [enemy-catches-human]
board: |
  H_E
  ___
  __X
input: [right, left]
# Both make for the square between them, and the enemy gets there second.
expect:
  state: destroyed
  board: |
    _E_
    ___
    __X
