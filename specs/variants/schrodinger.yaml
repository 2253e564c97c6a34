about: >-
  There is one digit more than a row has cells, from 0 up, so one cell of each row, column and box holds
  two. `c.digit` is the lower, and `c.second` the higher, or 0 in a cell with one digit. A given states
  the lower; a `holds` clue states either. Clues that add or compare count a cell as the sum of its
  digits. Those that look for a digit or forbid a repeat are replaced here, and see both.
grid:
  digits: range(grid.size + 1)
unknowns:
  second: {per: cell, values: "[0] + grid.digits[1:]"}
value: cell + cell.second
rules: [every-digit]
clues: [holds]
define:
  every-digit:
    about: Each row, column and box holds every digit once. Two of them share a cell, which counts as their sum.
    require:
      - all(c.second == 0 or c.second > c.digit for c in grid.cells)
      - all(sum(holds(c, d) for c in house) == 1 for house in grid.houses for d in grid.digits)
      # This follows from the rest, and saves the solver from counting it out.
      - all(sum(c.second > 0 for c in house) == len(grid.digits) - len(house) for house in grid.houses)
  holds:
    about: The cell holds {wanted}, alone or as one of its two digits.
    params: {c: cell, wanted: number}
    place: cell
    require: c.digit == wanted or 0 < c.second == wanted
    draw: label
  apart:
    about: No digit stands twice in these cells, second digits included.
    params: {cells: cells}
    require: distinct(cells) and all(sum(holds(c, d) for c in cells) <= 1 for d in grid.digits)
  cage:
    about: No digit repeats in a cage{total?, and its cells add up to the total in its corner}.
    aliases: [killer, killer-cage]
    params: {cells: cells, total: number = None}
    place: area
    require: apart(cells) and (total is None or sum(cells) == total)
    draw: cage
  region:
    about: No digit repeats in a shaded region.
    aliases: [extra-region, all-different]
    params: {cells: cells}
    place: area
    require: apart(cells)
    draw: shade
  chain:
    about: No digit repeats along a chain of linked circles.
    params: {cells: cells}
    place: area
    where:
      links: "[(a, b) for a, b in pairs(cells) if within(a, touching(b))]"
      # A diagonal link is drawn only where no cell of the chain joins the two by their sides.
      drawn: "[(a, b) for a, b in links if not any(within(c, neighbours(a)) and within(c, neighbours(b)) for c in cells)]"
    require: apart(cells)
    draw:
      - style: line
        color: "#999999"
        on: drawn
      - style: circle
        color: "#555555"
        fill: white
  quad:
    about: The digits in a circle stand in the cells round it, each at least as often as it is listed.
    aliases: [quadruple]
    params: {cells: cells, digits: numbers}
    place: corner
    require: all(sum(holds(c, d) for c in cells) >= digits.count(d) for d in digits)
    draw: {style: dot, color: black, fill: white}
  counting-circles:
    about: A digit in a circle says how many of the circles hold that digit.
    aliases: [counting-circle]
    params: {cells: cells}
    place: area
    require: all(sum(holds(c, d) for c in cells) in (0, d) for d in grid.digits)
    draw: {style: circle, color: black}
  clone:
    about: Two cloned shapes hold the same digits in the same places.
    params: {first: line, second: line}
    require: all(a.digit == b.digit and a.second == b.second for a, b in zip(first, second))
    draw: {style: shade, fill: "#d9d2f0"}
  column-index:
    about: A marked cell gives the column in which its own column's number stands in its row.
    aliases: [column-indexer]
    params: {c: cell}
    place: cell
    require: all(not holds(c, d) or holds(at(c.row, d), c.col) for d in grid.digits)
    draw: {style: shade, fill: "#f7c5c5"}
  row-index:
    about: A marked cell gives the row in which its own row's number stands in its column.
    aliases: [row-indexer]
    params: {c: cell}
    place: cell
    require: all(not holds(c, d) or holds(at(d, c.col), c.row) for d in grid.digits)
    draw: {style: shade, fill: "#c5e3f7"}
  outside:
    about: Digits outside the board stand among the three nearest cells of their row or column.
    params: {line: line, digits: numbers}
    place: sight
    require: all(any(holds(c, d) for c in line[:3]) for d in digits)
    draw: outside
  sandwich:
    about: A clue outside the board is the total of the cells between the lowest and the highest digit of its row or column.
    params: {line: line, total: number}
    place: sight
    where:
      low: "[holds(c, min(grid.digits)) for c in line].index(True)"
      high: "[holds(c, max(grid.digits)) for c in line].index(True)"
    require: sum(line[min(low, high) + 1:max(low, high)]) == total
    draw: outside
  x-sum:
    about: A clue outside the board is the total of the X nearest cells, where X is what the nearest counts as.
    aliases: [x-sums, xsum]
    params: {line: line, total: number}
    place: sight
    require: sum(line[:line[0]]) == total
    draw: outside
  numbered-room:
    about: A clue outside the board is a digit of the Xth cell, where X is what the nearest counts as.
    aliases: [numbered-rooms]
    params: {line: line, digit: number}
    place: sight
    require: line[0] >= 1 and holds(line[line[0] - 1], digit)
    draw: outside
  diagonal-down:
    about: No digit repeats on the diagonal from the top left to the bottom right.
    aliases: [negative-diagonal]
    needs:
      that: len(grid.squares) == 1 and len(grid.rows) == len(grid.cols) and all(within(at(i, i), grid.cells) for i in range(1, grid.size + 1))
      otherwise: a main diagonal needs one square board, with no hole on that diagonal
    require: apart([at(i, i) for i in range(1, grid.size + 1)])
    draw:
      style: line
      color: "#34bbe6"
      on: "[at(i, i) for i in range(1, grid.size + 1)]"
  diagonal-up:
    about: No digit repeats on the diagonal from the bottom left to the top right.
    aliases: [positive-diagonal]
    needs:
      that: len(grid.squares) == 1 and len(grid.rows) == len(grid.cols) and all(within(at(i, grid.size + 1 - i), grid.cells) for i in range(1, grid.size + 1))
      otherwise: a main diagonal needs one square board, with no hole on that diagonal
    require: apart([at(i, grid.size + 1 - i) for i in range(1, grid.size + 1)])
    draw:
      style: line
      color: "#34bbe6"
      on: "[at(i, grid.size + 1 - i) for i in range(1, grid.size + 1)]"
  diagonals:
    about: No digit repeats on either main diagonal.
    aliases: [sudoku-x]
    require: diagonal_down() and diagonal_up()
    draw:
      - style: line
        color: "#34bbe6"
        on: "[at(i, i) for i in range(1, grid.size + 1)]"
      - style: line
        color: "#34bbe6"
        on: "[at(i, grid.size + 1 - i) for i in range(1, grid.size + 1)]"
  anti-diagonal:
    about: Each main diagonal holds at most three different digits.
    needs:
      that: len(grid.squares) == 1 and len(grid.cells) == grid.size ** 2
      otherwise: the two main diagonals need one square board without holes
    require: >-
      all(sum(any(holds(c, d) for c in [top] + ray(top, 1, right)) for d in grid.digits) <= 3 for top, right
      in [(at(1, 1), 1), (at(1, grid.size), -1)])
    draw:
      - style: line
        color: "#e6a034"
        on: "[at(i, i) for i in range(1, grid.size + 1)]"
      - style: line
        color: "#e6a034"
        on: "[at(i, grid.size + 1 - i) for i in range(1, grid.size + 1)]"
  disjoint-groups:
    about: Cells at the same place in their boxes hold different digits.
    aliases: [disjoint, offset]
    needs:
      that: len(grid.boxes) > 0
      otherwise: this rule speaks of boxes, and the board has none
    require: all(apart(group) for group in zip(*grid.boxes))
  anti-knight:
    about: Cells a knight's move apart hold different digits.
    aliases: [antiknight]
    require: all(apart(pair) for pair in moves(1, 2))
  anti-king:
    about: Cells that touch, even by a corner, hold different digits.
    aliases: [antiking]
    require: all(apart(pair) for pair in moves(0, 1) + moves(1, 1))
  anti-taxicab:
    about: Two cells that hold the same digit are never that many steps apart, counting along rows and columns.
    aliases: [antitaxicab]
    require: >-
      all(not (holds(a, d) and holds(b, d)) for d in grid.digits for down in range(d // 2 + 1) for a, b in
      moves(down, d - down))
  windoku:
    about: No digit repeats in any of the four shaded 3x3 windows.
    aliases: [hyper]
    needs:
      that: len(grid.cells) == 81 and len(grid.squares) == 1 and grid.size == 9
      otherwise: this rule stands on fixed cells of a 9x9 board
    where:
      panes: "[[at(row + i, col + j) for i in range(3) for j in range(3)] for row in (2, 6) for col in (2, 6)]"
    require: all(apart(window) for window in panes)
    draw:
      style: shade
      on: panes
  argyle:
    about: No digit repeats on any of the eight marked diagonals.
    needs:
      that: len(grid.cells) == 81 and len(grid.squares) == 1 and grid.size == 9
      otherwise: this rule stands on fixed cells of a 9x9 board
    where:
      starts: "[(1, 2, 1), (2, 1, 1), (1, 5, 1), (5, 1, 1), (1, 8, -1), (2, 9, -1), (1, 5, -1), (5, 9, -1)]"
      lines: "[[at(row, col)] + ray(at(row, col), 1, right) for row, col, right in starts]"
    require: all(apart(line) for line in lines)
    draw:
      style: line
      color: "#34bbe6"
      on: lines
  asterisk:
    about: No digit repeats in the nine shaded cells of the asterisk.
    needs:
      that: len(grid.cells) == 81 and len(grid.squares) == 1 and grid.size == 9
      otherwise: this rule stands on fixed cells of a 9x9 board
    where:
      extra: "[at(*place) for place in [(2, 5), (3, 3), (3, 7), (5, 2), (5, 5), (5, 8), (7, 3), (7, 7), (8, 5)]]"
    require: apart(extra)
    draw:
      style: shade
      on: extra
  girandola:
    about: No digit repeats in the nine shaded cells of the pinwheel.
    needs:
      that: len(grid.cells) == 81 and len(grid.squares) == 1 and grid.size == 9
      otherwise: this rule stands on fixed cells of a 9x9 board
    where:
      extra: "[at(*place) for place in [(1, 1), (1, 9), (2, 5), (5, 2), (5, 5), (5, 8), (8, 5), (9, 1), (9, 9)]]"
    require: apart(extra)
    draw:
      style: shade
      on: extra
  center-dot:
    about: No digit repeats among the centres of the boxes.
    aliases: [centre-dot]
    needs:
      that: len(centres) > 0 and all(len(box) % 2 == 1 and all(within(at(2 * c.row - o.row, 2 * c.col - o.col), box) for o in box) for c, box in zip(centres, grid.boxes))
      otherwise: every box needs a cell at its centre, as 3x3 boxes have
    where:
      centres: "[box[len(box) // 2] for box in grid.boxes]"
    require: apart(centres)
    draw:
      style: shade
      on: centres
