title: After a blocked move Pacman carries on from where he stood
rules: [move-blocked]
board: |
  C#.
  ___
input: dsd
expect:
  board: |
    _#.
    _C_
