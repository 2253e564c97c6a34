define:
  doppelganger:
    about: >-
      Every row, column and box holds a 0 and lacks one digit. No two of a kind lack the same,
      and nor do the houses through a 0.
    needs:
      that: min(grid.digits) == 0 and all(len(house) == len(grid.digits) - 1 for house in grid.houses)
      otherwise: this rule needs digits from 0, and one more of them than a house has cells
    where:
      lacks: "[[d not in house for d in grid.digits[1:]] for house in grid.houses]"
    require:
      - all(0 in house for house in grid.houses)
      - >-
        all(sum(d not in house for house in kind) == 1
        for kind in [grid.rows, grid.cols, grid.boxes] if kind for d in grid.digits[1:])
      - >-
        all(c != 0 or sum(lacking) <= 1 for c in grid.cells
        for lacking in zip(*[own for house, own in zip(grid.houses, lacks) if within(c, house)]))
