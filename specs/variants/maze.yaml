about: >-
  A path (`route`) leads from the `start` to the `finish` through the sides of cells, and meets no cell twice. Add
  any line rule for it, such as `region-sum: route`.
unknowns:
  route:
    path: {directed: true}
    about: Find a path from S to F. It steps between cells that share a side, and meets no cell twice.
define:
  start:
    about: The path starts at S.
    params: {c: cell}
    place: cell
    require: route[0] is c
    draw: {style: label, text: S}
  finish:
    about: The path ends at F.
    params: {c: cell}
    place: cell
    require: route[-1] is c
    draw: {style: label, text: F}
  stop:
    about: The path passes through each circle.
    params: {c: cell}
    place: cell
    require: c.route
    draw: circle
  wall:
    about: The path does not cross a bar.
    params: {a: cell, b: cell}
    place: edge
    require: not route(a, b) and not route(b, a)
    draw: bar
  door:
    about: The path may pass an arrow only in the way that it points.
    params: {a: cell, b: cell}
    place: edge
    require: not route(b, a)
    draw: inequality
clues: [start, finish, wall]
