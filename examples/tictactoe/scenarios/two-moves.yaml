title: X and O take turns
rules: [place-mark]
input: 5 1
expect: { player: X, board: [O__, _X_, ___] }
