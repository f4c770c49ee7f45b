title: A scared ghost moves in the turn of the capsule and rests in the next
rules: [scared-pace]
board: |
  Co_.
  >___
input: di
expect:
  board: |
    _C_.
    _X__
