about: >-
  Pentominoes (`tiles`) of different shapes lie on the board without overlap. No digit repeats in one, and each holds
  one `pentomino` clue.
unknowns:
  tiles:
    regions: {size: 5, cover: false}
    about: Find pentominoes, five connected cells each, that do not overlap.
define:
  pentomino:
    about: A small number is the total of the pentomino that it stands in.
    params: {c: cell, total: number}
    place: cell
    require: len(c.tiles) > 0 and cage(c.tiles, total)
    draw: label
  border:
    about: The two cells at a bar are not in one pentomino.
    params: {a: cell, b: cell}
    place: edge
    require: not tiles(a, b)
    draw: bar
rules:
  - require: distinct(shape(tile) for tile in tiles)
    about: No two pentominoes have the same shape, even when turned or flipped.
  - require: all(sum(within(k.c, tile) for k in clues("pentomino")) == 1 for tile in tiles)
    about: Each pentomino holds one small number, and no digit twice.
clues: [pentomino]
