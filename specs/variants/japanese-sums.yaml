about: >-
  Some cells are shaded (`c.shaded`). A `japanese-sum` lists the totals of the unshaded runs of its row or column, in order.
unknowns:
  shaded: {per: cell, values: bool, about: Shade some cells.}
define:
  japanese-sum:
    about: The numbers outside a row or column are the totals of its runs of unshaded cells, in order.
    params: {line: line, totals: numbers}
    place: sight
    require: "[sum(run) for run in split(line, shaded)] == totals"
    draw: outside
clues: [japanese-sum]
