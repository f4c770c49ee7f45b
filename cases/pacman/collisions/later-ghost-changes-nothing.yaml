title: Pacman stays dead when a later ghost moves after the one that caught him
rules: [ghost-catches-pacman]
board: |
  >C.
  >__
input: i
expect:
  state: losing
