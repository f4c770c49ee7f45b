title: A new game is empty
rules: [new-game]
expect: { player: X, state: playing, board: [___, ___, ___] }
