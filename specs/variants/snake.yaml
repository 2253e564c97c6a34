about: >-
  A snake (`snake`) is a path through the sides of cells that never touches itself, even by a corner. Any line
  rule can be added for it.
unknowns:
  snake:
    path: {touching: none}
    about: Find a snake, a path that steps between cells that share a side. It never touches itself, even by a corner.
define:
  snake-end:
    about: Each square marks an end of the snake.
    params: {c: cell}
    place: cell
    require: snake[0] is c or snake[-1] is c
    draw: square
  snake-sum:
    about: A clue outside the board is the total of the snake's cells in its row or column.
    params: {line: line, total: number}
    place: sight
    require: sum(c for c in line if c.snake) == total
    draw: outside
clues: [snake-end, snake-sum]
