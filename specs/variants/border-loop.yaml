about: >-
  One loop runs along the sides of cells, and never touches itself. `fence(c, up)` says that it runs along a side,
  and `c.fence` that it encloses a cell.
unknowns:
  fence: {loop: {on: borders}}
define:
  loop-sides:
    about: A small number counts the sides of its cell that the loop runs along.
    params: {c: cell, count: number}
    place: cell
    require: count == sum(fence(c, side) for side in grid.directions)
    draw: label
  inside-sum:
    about: A clue outside the board is the total of the cells inside the loop, in its row or column.
    params: {line: line, total: number}
    place: sight
    require: sum(c for c in line if c.fence) == total
    draw: outside
clues: [loop-sides, inside-sum]
