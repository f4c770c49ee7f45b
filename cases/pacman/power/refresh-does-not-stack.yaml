title: What was left of the first capsule is not added to the second
rules: [power-refresh]
board: |
  Coo.#>#
input: dd iiiii iiiii
expect:
  board: |
    __C.#@#
