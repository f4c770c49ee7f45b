title: A ghost looks normal again when power ends on a move into a wall
rules: [scared-look]
board: |
  Co#>#
  ._###
input: d iiiii iiii d
expect:
  board: |
    _C#@#
    ._###
