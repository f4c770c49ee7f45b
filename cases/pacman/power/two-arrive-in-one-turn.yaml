title: Two scared ghosts that reach Pacman in one turn are both eaten
rules: [scared-ghost-arrives]
board: |
  _v_
  Co<
  _._
input: d
expect:
  score: 449
  state: onGoing
  board: |
    ___
    _C_
    _._
