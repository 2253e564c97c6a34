title: x-wing
givens: 1...7.5....78..6.......2..77..6......9......28.....9634...8.......4.9231.3...6.8.
---
title: swordfish
givens: .....21.8.....12..........6....5.....5.23.7.486..14..5..1...4..28......94..8.76..
---
title: skyscraper
givens: .9.8.....1.2..78..7.45.......1.2.4.987.6..2.......3.......1.9.........6......47.1
---
title: kite
givens: .....5.1..7...45.....7....3.....3.259.2.6...8.6...7....4..3.7....3...8..7.8..91..
---
title: turbot-fish
givens: ....4...78.3.172...5.........165.3.2..6....8.2.4...6........76...28.1......96...1
---
title: finned-x-wing
givens: 52...14......6....7....862.8..7.5.6.........8.5.3...9....527.........97.6......5.
---
title: empty-rectangle
givens: ..5....1...37....5.....8.73.2.189...8...753........2..9.......2.7...3.8.1...6...7
---
title: xy-wing
givens: ...5...81....72.699.....74..231.......8........9.4..1.....6.9.......7..8.7...5..2
---
title: xyz-wing
givens: 5.3.2..9...13.....26..8.....3..5....1.....8..9.87..........42.747.2....3..59..6..
---
title: w-wing
givens: ..83.6.......4.......2.53.1.4.6..79.....9......675.2...53....1..7.........4527..9
---
title: colouring
givens: 7..8.............3....91768..6.4...9...2.....2...8..171..6...8..75......6..5.21..
---
title: x-chain
givens: ...86.2.56...2.4.8.7.....1.59......3..7..5......3.7.2.8.....1.4.1.4........9...8.
---
title: finned-swordfish
givens: ..31...7.7.14....5.5...814..7.6..85..3...4...9.6..........8.692..52.....1........
---
title: wxyz-wing
givens: 8.....1.37....2.6......9..23.48.......1.....6....2.51....9..........72.951....3..
---
title: als-wing
givens: 6..49.82.8.......6..5.6.1.4.1....25..9..5....3...7..6..63.....2..42...3.......7..
---
title: xy-chain
givens: 8....13.......57.6....7.94...1.3....3..2...9.5.4......79.....5....8...6...6..2...
---
title: alternating-chain
givens: .84..........42..9.6...3.5.......1..59......2....2.63.9..73.8....3.54.....1.8....
---
title: forcing-chains
givens: ....9..........5.3..6.2..9..9...8.2..215..9..785.....1.4..896....814...........1.
---
title: digit-classes
givens: ............3.................................3......................1...........
rules:
  - whisper: r2c4 r1c5 r1c6 r2c7 r2c8 r2c9 r3c9 r4c8
  - whisper: r3c1 r4c2 r5c1 r6c1
  - whisper: r3c5 r2c6 r3c7 r3c8
  - whisper: r5c2 r4c3 r3c3 r2c2 r1c3 r1c4
  - whisper: r6c7 r7c8 r7c9 r8c9 r9c9 r9c8
  - whisper: r7c5 r6c6 r5c7 r5c8 r5c9
  - whisper: r7c6 r8c6 r9c5 r9c4 r9c3 r9c2 r9c1
  - whisper: r8c1 r7c1 r6c2 r5c3
  - whisper: r8c5 r8c4 r7c3 r7c2 r8c2
---
title: sum-bounds
givens: ........4............................................7........................8..
rules:
  - arrow: r1c6 r2c5 r3c4 r4c4
  - arrow: r4c2 r3c3 r2c3 r1c2
  - arrow: r5c6 r5c7 r6c8 r7c9 r8c9 r9c9
  - arrow: r5c8 r4c7 r3c7 r3c8
  - arrow: r7c3 r6c3 r5c3 r5c2
  - arrow: r7c6 r8c5 r9c4 r9c3 r9c2
  - arrow: r8c1 r7c2 r6c2 r5c1
---
title: clue-pointing
givens: ..........3............4.....................4.............2.....................
rules:
  - white-dot: r1c1 r2c1
  - white-dot: r1c2 r2c2
  - white-dot: r1c6 r2c6
  - white-dot: r2c1 r2c2
  - white-dot: r2c5 r3c5
  - white-dot: r3c1 r4c1
  - white-dot: r3c4 r4c4
  - white-dot: r3c5 r4c5
  - white-dot: r3c6 r4c6
  - white-dot: r4c2 r4c3
  - white-dot: r4c3 r5c3
  - white-dot: r5c1 r5c2
  - white-dot: r5c3 r5c4
  - white-dot: r5c6 r5c7
  - white-dot: r5c6 r6c6
  - white-dot: r6c1 r7c1
  - white-dot: r6c3 r6c4
  - white-dot: r6c7 r7c7
  - white-dot: r7c4 r8c4
  - white-dot: r7c6 r7c7
  - white-dot: r7c9 r8c9
  - white-dot: r8c1 r8c2
  - white-dot: r8c4 r8c5
  - white-dot: r8c5 r8c6
  - white-dot: r8c7 r9c7
  - white-dot: r8c8 r9c8
  - white-dot: r9c2 r9c3
---
title: clue-combinations
givens: .......4...18.........2...84...........6...........3..................93..6.3....
rules:
  - renban: r1c6 r2c5 r3c4 r3c3 r2c2 r1c2 r1c3
  - renban: r1c9 r2c9 r3c9 r4c8
  - renban: r4c4 r4c5 r3c6 r2c7 r1c7
  - renban: r5c2 r5c1 r6c1 r7c2 r8c3 r8c4
  - renban: r6c5 r5c6 r4c7 r5c8 r6c9 r7c9 r8c9
  - renban: r7c4 r6c4 r5c3 r4c3 r3c2 r2c1
  - renban: r7c5 r8c6 r8c7 r9c8
  - renban: r7c8 r7c7 r6c7 r5c7
  - renban: r8c1 r9c2 r9c3 r9c4 r8c5
---
title: line-course
givens: 1234 3412 2143 4321
unknowns: {ring: loop}
define: {stop: {params: {c: cell}, require: c.ring}}
rules:
  - stop: [r1c4, r2c1, r2c3, r3c3, r3c4, r4c1, r4c2]
  - require: not (r1c1.ring or r1c2.ring)
---
title: early-loop
givens: 1234 3412 2143 4321
unknowns: {ring: loop}
define: {stop: {params: {c: cell}, require: c.ring}}
rules:
  - stop: [r1c4, r2c1, r2c3, r3c3, r3c4, r4c1, r4c2]
  - require: not (r1c1.ring or r1c2.ring)
---
title: dead-end
givens: 1234 3412 2143 4321
unknowns: {ring: loop}
define: {stop: {params: {c: cell}, require: c.ring}}
rules:
  - stop: [r1c1, r1c3, r1c4, r2c3, r3c2, r3c4, r4c4]
  - require: not (r3c1.ring or r4c1.ring)
---
title: equal-cells
givens: .....4....5..2..3...23...........4.8...4....9.....8..65.......4....9...1.......5.
rules:
  - palindrome: r2c4 r3c3 r4c2 r5c2
  - palindrome: r8c7 r7c6 r6c5 r6c4
  - palindrome: r9c2 r9c3 r8c4 r7c5
---
title: innies-outies
givens: .................................................................................
rules:
  - cage: 8 r1c1 r2c1
  - cage: 14 r1c2 r2c2 r2c3
  - cage: 14 r1c9 r2c9
  - cage: 15 r2c8 r3c7 r3c8
  - cage: 7 r3c9 r4c8 r4c9
  - cage: 29 r4c2 r4c3 r4c4 r4c5
  - cage: 8 r4c6 r4c7
  - cage: 15 r5c2 r6c1 r6c2
  - cage: 6 r5c3 r5c4
  - cage: 17 r5c6 r5c7 r6c6
  - cage: 12 r5c8 r6c8
  - cage: 18 r5c9 r6c9 r7c9
  - cage: 11 r6c3 r7c3
  - cage: 19 r6c7 r7c7 r7c8
  - cage: 6 r7c1 r7c2
  - cage: 15 r7c4 r7c5
  - cage: 9 r8c4 r9c4 r9c5
  - cage: 12 r8c7 r8c8 r9c7
  - cage: 16 r8c9 r9c8 r9c9
  - cage: 12 r9c2 r9c3
---
title: inequality-chain
givens: .................................................1...............................
rules:
  - thermo: r1c2 r2c1 r3c1 r4c1 r5c2
  - thermo: r1c5 r1c4 r2c3 r2c2
  - thermo: r4c5 r4c6 r4c7 r4c8 r5c9
  - thermo: r7c4 r8c3 r9c2 r9c1 r8c1 r7c1 r6c2
  - thermo: r7c7 r7c8 r6c9 r5c8 r5c7
  - thermo: r8c2 r7c2 r6c3 r5c3
  - thermo: r8c4 r9c4 r9c5 r9c6 r9c7 r9c8
---
title: clue
givens: ..........8....................................1................................7
rules:
  - black-dot: r1c5 r1c6
  - black-dot: r1c9 r2c9
  - black-dot: r2c5 r3c5
  - black-dot: r4c1 r5c1
  - black-dot: r5c3 r5c4
  - black-dot: r5c4 r6c4
  - black-dot: r5c7 r6c7
  - black-dot: r6c5 r7c5
  - black-dot: r6c7 r6c8
  - black-dot: r7c3 r8c3
  - black-dot: r7c6 r8c6
  - black-dot: r8c8 r9c8
  - x: r1c1 r2c1
  - x: r1c7 r2c7
  - x: r2c6 r3c6
  - x: r3c1 r4c1
  - x: r3c2 r4c2
  - x: r5c1 r6c1
  - x: r6c7 r7c7
  - x: r6c8 r6c9
  - x: r7c5 r7c6
  - x: r8c2 r9c2
  - x: r8c3 r9c3
  - x: r8c9 r9c9
