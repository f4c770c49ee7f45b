title: The last ghost of a full set can catch Pacman
rules: [ghost-limit]
board: |
  vvvvvvvvvvvvvvv
  _______________
  vvvvvvvvvvvvvvv
  ______________C
  .______________
input: i
expect:
  state: losing
  board: |
    _______________
    @@@@@@@@@@@@@@@
    _______________
    @@@@@@@@@@@@@@@
    .______________
