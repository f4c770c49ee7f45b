title: Only an empty cell of the board can be blocked
rules: [block]
setup: [Block 5, Block 5, Block 0, Block 10]
expect: { results: [true, false, false, false] }
