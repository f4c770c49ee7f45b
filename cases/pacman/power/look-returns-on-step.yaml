title: A ghost looks normal again when power ends on a step
rules: [scared-look]
board: |
  Co.#>#
input: d iiiii iiii a
expect:
  board: |
    C_.#@#
