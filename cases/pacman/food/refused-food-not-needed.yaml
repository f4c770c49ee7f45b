title: Food that was refused is not needed for the win
rules: [win]
board: |
  C.#
setup:
  - AddFood 0 1
  - AddFood 0 2
input: d
expect:
  food: 0
  state: winning
  results: [false, false]
