title: A ghost moves whether Pacman steps, is blocked or stands still
rules: [ghost-step]
board: |
  C_#.
  >___
input: ddi
expect:
  board: |
    _C#.
    ___@
