title: A ghost looks normal again when power ends on a move into the boundary
rules: [scared-look]
board: |
  Co.#>#
input: d iiiii iiii w
expect:
  board: |
    _C.#@#
