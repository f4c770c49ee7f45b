title: O tries again after a mark and after a blocked cell
rules: [taken-cell]
setup: [Block 9]
input: 5 5 9 1
expect: { player: X, board: [O__, _X_, "__#"] }
