"""Times varidoku and OR-Tools CP-SAT on the same optimisation problems: optima.py VARIDOKU CAP_SECONDS [NAME...]

Each has one thread, and the time is CPU time. It needs `pip install ortools`.
"""

import json
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from ortools.sat.python import cp_model

Cell = tuple[int, int]
Digits = dict[Cell, cp_model.IntVar]
Terms = list[cp_model.LinearExpr]


def steps(model: cp_model.CpModel, digits: Digits) -> Terms:
    """How far apart each two neighbours are."""
    gaps: Terms = []
    for (row, col), digit in digits.items():
        for near in {(row, col + 1), (row + 1, col)} & digits.keys():
            gaps.append(model.new_int_var(1, max(digits)[0] - 1, ""))
            model.add_abs_equality(gaps[-1], digit - digits[near])
    return gaps


def dots(model: cp_model.CpModel, digits: Digits) -> Terms:
    flags = []
    for gap in steps(model, digits):
        flags.append(model.new_bool_var(""))
        model.add(gap == 1).only_enforce_if(flags[-1])
        model.add(gap != 1).only_enforce_if(~flags[-1])
    return flags


def diagonals(_: cp_model.CpModel, digits: Digits) -> Terms:
    return [digit for (row, col), digit in digits.items() if row == col or row + col == 10]


def weighted(_: cp_model.CpModel, digits: Digits) -> Terms:
    return [digit * ((7 * row * row + 13 * col + 5 * row * col) % 11) for (row, col), digit in digits.items()]


@dataclass
class Problem:
    size: int
    way: str
    expression: str
    terms: Callable[[cp_model.CpModel, Digits], Terms]


DOTS = "sum(abs(a - b) == 1 for a, b in grid.edges)"
PROBLEMS = {
    "greatest-diagonals": Problem(
        9, "maximize", "sum(c for c in grid.cells if c.row == c.col or c.row + c.col == 10)", diagonals
    ),
    "most-white-dots": Problem(6, "maximize", DOTS, dots),
    "smoothest-grid": Problem(6, "minimize", "sum(abs(a - b) for a, b in grid.edges)", steps),
    "weighted-digits": Problem(
        9,
        "maximize",
        "sum(c * ((7 * c.row * c.row + 13 * c.col + 5 * c.row * c.col) % 11) for c in grid.cells)",
        weighted,
    ),
    "most-white-dots-9x9": Problem(9, "maximize", DOTS, dots),
}


def described(best: int | None, bound: int | None, seconds: float) -> str:
    return f"{best}, proved in {seconds:.2f} s" if best == bound is not None else f"{best}, with the bound {bound}"


def by_cp_sat(problem: Problem, cap: float) -> str:
    model, lines = cp_model.CpModel(), range(1, problem.size + 1)
    digits = {(row, col): model.new_int_var(1, problem.size, "") for row in lines for col in lines}
    houses: dict[tuple[str, object], Terms] = {}
    for (row, col), digit in digits.items():
        box = ((row - 1) // (problem.size // 3), (col - 1) // 3)
        for house in (("row", row), ("col", col), ("box", box)):
            houses.setdefault(house, []).append(digit)
    for members in houses.values():
        model.add_all_different(members)
    getattr(model, problem.way)(sum(problem.terms(model, digits)))
    solver, start = cp_model.CpSolver(), time.process_time()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = cap
    best = None if solver.solve(model) == cp_model.UNKNOWN else round(solver.objective_value)
    return described(best, round(solver.best_objective_bound), time.process_time() - start)


def by_varidoku(varidoku: str, problem: Problem, cap: float) -> str:
    question = ["optimize", f"grid: {problem.size}", f"--{problem.way}", problem.expression]
    start = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    command = [varidoku, *question, "--json", "--threads", "1", "--timeout", str(cap)]
    answer = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return described(answer["best"], answer["bound"], resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - start)


def main() -> None:
    varidoku, cap, *names = sys.argv[1:]
    print("| Problem | varidoku | CP-SAT |\n|---|---|---|")
    for name in names or PROBLEMS:
        ours, theirs = by_varidoku(varidoku, PROBLEMS[name], float(cap)), by_cp_sat(PROBLEMS[name], float(cap))
        print(f"| `{name}` | {ours} | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
