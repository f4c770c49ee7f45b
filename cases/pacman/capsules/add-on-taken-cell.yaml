title: A capsule is refused on a wall, on Pacman and on a capsule
rules: [add-capsule]
board: |
  #Co_
setup:
  - AddCapsule 0 0
  - AddCapsule 0 1
  - AddCapsule 0 2
  - AddCapsule 0 3
expect:
  food: 2
  results: [false, false, false, true]
  board: |
    #Coo
