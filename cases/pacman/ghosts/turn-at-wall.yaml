title: A ghost turns at a wall and steps back in the same turn
rules: [ghost-bounce]
board: |
  C__.
  _>#_
input: d
expect:
  board: |
    _C_.
    @_#_
