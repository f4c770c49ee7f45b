title: Pacman loses when he steps on a ghost that is heading away
rules: [pacman-meets-ghost]
board: |
  C>_.
input: d
expect:
  state: losing
  board: |
    _@_.
