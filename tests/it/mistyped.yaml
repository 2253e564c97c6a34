clues: [thermo]
givens: |
  . . . . . . . . .
  . . . . . . . . .
  . . . . . 6 . . .
  . . . 5 . . . . .
  . . . . . . . . 3
  . . . . . . . . .
  . . . . . . . . .
  . . . 8 . . . . .
  . . . . . . . . .
rules:
  - thermo: r1c6 r1c7 r1c8 r1c9
  - thermo: r2c3 r3c4 r3c5 r3c6 r2c7
  - thermo: r2c4 r1c4 r1c5 r2c6
  - thermo: r4c1 r3c1 r2c1 r2c2 r1c2 r1c3
  - thermo: r5c9 r4c8 r3c7 r2c8 r2c9
  - thermo: r6c3 r6c2 r7c1 r8c1 r9c1 r9c2
  - thermo: r6c5 r7c6 r8c7 r9c7 r9c6
  - thermo: r7c8 r6c9 r5c8 r6c7 r6c6 r5c5
  - require: r3c7 != 5
