about: >-
  Killer cages (`cages`) of two cells or more are to be found. They do not overlap, and each has an `undrawn-cage` clue
  in its first cell in reading order.
unknowns:
  cages:
    regions: {size: "range(2, len(grid.digits) + 1)", cover: false}
    about: Find connected cages of two cells or more that do not overlap.
define:
  undrawn-cage:
    about: A small number stands in the first cell of a cage, in reading order. Its digits add up to that, and do not repeat.
    params: {c: cell, total: number}
    place: cell
    require: c.cages[0] is c and cage(c.cages, total)
    draw: label
  border:
    about: The two cells at a bar are not in one cage.
    params: {a: cell, b: cell}
    place: edge
    require: not cages(a, b)
    draw: bar
rules:
  - require: len(cages) == len(clues("undrawn-cage"))
    about: Every cage has a number.
clues: [undrawn-cage]
