title: Every ghost looks scared in the turn the capsule is eaten
rules: [scared-look]
board: |
  Co.
  >__
  __<
input: d
expect:
  board: |
    _C.
    _X_
    _X_
