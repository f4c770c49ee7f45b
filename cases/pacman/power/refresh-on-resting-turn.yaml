title: A capsule eaten while the ghosts rest does not make them move
rules: [power-refresh]
board: |
  Coo_.
  >____
input: dd
expect:
  board: |
    __C_.
    _X___
