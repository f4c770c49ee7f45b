title: Nonsense costs no turn
rules: [input-invalid]
board: |
  H_E
  ___
  __X
input: [banana, "", down]
# The one real move is still the human's, so the enemy is next.
expect:
  board: |
    __E
    H__
    __X
  turn: enemy1
