title: A capsule eaten after power has ended starts a new rhythm
rules: [power-refresh]
board: |
  Coo______.
  >_________
input: d iiiii iiiii d
expect:
  board: |
    __C______.
    _______X__
