title: A ghost still looks scared in the last turn before power ends
rules: [scared-look]
board: |
  Co.#>#
input: d iiiii iiii
expect:
  board: |
    _C.#X#
