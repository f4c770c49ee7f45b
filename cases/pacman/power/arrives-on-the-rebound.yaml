title: A scared ghost that turns back onto Pacman is eaten
rules: [scared-ghost-arrives]
board: |
  Co.
  _v_
  _#_
input: d
expect:
  score: 249
  state: onGoing
  board: |
    _C.
    ___
    _#_
