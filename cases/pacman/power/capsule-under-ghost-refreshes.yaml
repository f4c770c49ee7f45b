title: A capsule eaten from under a scared ghost renews the power
rules: [power-refresh]
board: |
  Coo<.#>#
input: dd iiiii iiii
expect:
  score: 289
  board: |
    __C_.#X#
