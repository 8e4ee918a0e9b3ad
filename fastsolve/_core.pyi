from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import IntEnum
from typing import Any, TypeGuard, TypeVar

from numpy.typing import NDArray

from fastsolve.model import rulebook
from fastsolve.model.items import Clue, Rule

_A = TypeVar("_A", bound=Arrays)
_D = TypeVar("_D", bound=Draft)
_T = TypeVar("_T")

CHECKING: bool
REASONS: dict[str, int]

# grounding/program.pxi
NEEDS_HOME: int
NEEDS_MIDDLE: int
IN_MARGIN: int
MAY_STAND_ON_HOLES: int
MUST_BE_CENTRED: int
READS_CLUES: int
READS_HONESTY: int
LETS_CLUES_LIE: int
CHANGES_CLUES: int
IS_SILENT: int

# grounding/machine.pxi
STATE: int
TRUTH: int
EACH: int
THE_TRUTH: int
THE_HOME: int
THE_OTHERS: int
THE_COLOR: int
THE_ITEM: int
FIRST_FREE_REGISTER: int
OPCODES: dict[str, tuple[int, str]]
KIND_CODES: dict[str, tuple[int, str]]

# bindings/link_bodies.pxi
CELL_SLOTS: int
POINT_SLOTS: int
ROOM_SLOTS: int
MARGIN_SLOTS: int
RUN_SLOTS: int
BORDER_SLOTS: int
ROOM_NAME_SLOTS: int
RULE_SLOT: int
EMPTY_CODE: int
UNKNOWN_CODE: int
SHORT_LINK: str

class Stopped(Exception): ...
class InternalError(RuntimeError): ...
class Symbol: ...

class Marks:
    read: Callable[[Any, Any, Any], object]
    def __init__(self, read: Callable[[Any, Any, Any], object]) -> None: ...

class Rulebook:
    rules: tuple[Rule, ...]
    code: bytes | None
    templates: dict[Any, bytes | None]
    sized: list[Rule]

class Arrays:
    rows: int
    cols: int
    underclued: bool
    title: str
    author: str
    id: Any
    _cells: bytes
    _frame: bytes
    _places: bytes
    _solution: bytes | None
    _warnings: tuple[str, ...]
    _book: rulebook.Rulebook
    @property
    def rules(self) -> tuple[Rule, ...]: ...
    @property
    def clues(self) -> tuple[Clue, ...]: ...
    @property
    def _program(self) -> bytes: ...
    @property
    def _clue_count(self) -> int: ...
    def _clue(self, index: int) -> Clue: ...
    def _given_cells(self) -> bytes: ...

class Draft:
    rows: int
    cols: int
    cells: bytearray
    frame: bytes
    book: rulebook.Rulebook | None
    underclued: bool
    needs_variant: bool
    @property
    def has_variants(self) -> bool: ...
    genre: str
    variants: tuple[str, ...]
    warnings: tuple[str, ...]
    title: str
    author: str
    id: Any
    solution: Any
    has_fitted_solution: bool
    row_at_hand: int
    def __init__(self, rows: int, cols: int, rules: Iterable[Rule] = ()) -> None: ...
    @property
    def rules(self) -> tuple[Rule, ...]: ...
    @rules.setter
    def rules(self, rules: Iterable[Rule]) -> None: ...
    @property
    def clues(self) -> tuple[Clue, ...]: ...
    @clues.setter
    def clues(self, clues: Iterable[Clue]) -> None: ...
    def keep_clues(self, indices: list[int]) -> None: ...
    def copy_from(self, puzzle: Arrays, with_cells: bool) -> None: ...
    def put(self, marks: Marks, spelling: object, row: float, col: float) -> None: ...
    def put_rows(self, marks: Marks, rows: list[list[str]]) -> None: ...
    def finish(self, puzzle_class: type[_A]) -> _A: ...
    def seal(self, puzzle: _A) -> _A: ...

class LinkBlock:
    marks: Marks
    def __init__(
        self,
        slots: int,
        codes: Mapping[str, tuple[int | None, int, int, int]],
        packed: int,
        radix: int,
        missing: int,
        optional: bool,
        meaning: Callable[[Any, int, int], object],
    ) -> None: ...

class LinkReader:
    def __init__(
        self,
        find: Callable[[str, str], tuple[str, Rulebook, tuple[LinkBlock, ...]]],
        draft_class: type[Draft],
    ) -> None: ...
    def read(self, text: str, is_link: bool = False) -> Any: ...

class Answers:
    readable: bytearray
    right: bytearray
    scores: bytearray
    def __init__(self, puzzles: Iterable[Arrays] | Arrays, boards: Any) -> None: ...

def is_spelled(grid: object) -> TypeGuard[list[list[str]]]: ...
def read_cells(source: object, what: str = "board") -> tuple[bytes, int]: ...
def fit_cells(source: object, grid: bytes, cols: int, what: str = "board") -> bytes: ...
def fit_answer(source: object, puzzle: Arrays, what: str = "board") -> bytes: ...

class LogicPadGrid:
    rows: int
    cols: int
    answer: bytes
    rules: str
    symbols: str
    walls: str
    tiles: tuple[int, str]
    def __init__(self, grid: str) -> None: ...
    def draft(self, draft_class: type[_D], book: Rulebook, marks: Marks) -> _D: ...

class Cancel:
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

class Outcome:
    code: int
    cols: int
    solution: bytes | None
    other: bytes | None
    forced: bytes | None
    decisions: int
    conflicts: int
    work: int
    seconds: float
    def __init__(self, code: int, *fields: Any) -> None: ...
    @property
    def fields(self) -> tuple[Any, ...]: ...
    def wrapped(self, result_class: type[_T], puzzle: object) -> _T: ...

class Question(IntEnum):
    COUNT = 0
    DEDUCE = 1
    ANY_SOLUTION = 2
    RANDOM = 3
    PROPAGATE = 4
    LOOK_AHEAD = 5

class Owner:
    @property
    def work(self) -> int: ...

class Workspace(Owner):
    def idle(self) -> Workspace: ...
    def solve(
        self,
        puzzle: Arrays,
        unique: bool,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
    ) -> Outcome: ...
    def solve_each(
        self,
        programs: Iterable[bytes],
        unique: bool,
        seconds: float,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
    ) -> list[Outcome]: ...
    def solve_stack(
        self,
        book: Rulebook,
        marks: Marks,
        codes: NDArray[Any],
        statuses: NDArray[Any],
        solutions: NDArray[Any],
        unique: bool,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
        puzzle_class: type[Arrays],
    ) -> None: ...
    def ask(
        self,
        program: bytes,
        question: Question,
        argument: object,
        board: bytes | None,
        active: bytes | None,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
    ) -> Any: ...
    def mark(
        self,
        answers: Answers,
        scoring: bool,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
    ) -> None: ...

LOCAL_RULE: int
IMPLIED_RULE: int
CONNECTING_RULE: int

class Technique(IntEnum):
    ALONE = 0
    JOINTLY = 1
    NEARBY = 2
    CONNECTING = 3
    CUTTING = 4
    LOCAL_TRIALS = 5
    ALL_TRIALS = 6
    CONNECTIVITY = 7

class Ascent(IntEnum):
    GRADE = 0
    CLIMB = 1
    FIRST_GROUP = 2
    FAILING = 3
    EFFORT = 4

class Climber:
    def __init__(self, puzzle: Arrays, roles: bytes) -> None: ...
    def ask(
        self,
        workspace: Workspace,
        question: Ascent,
        argument: object,
        board: bytes | None,
        goal: bytes,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
    ) -> Any: ...

class Solutions(Owner):
    def __init__(self, program: bytes) -> None: ...
    def next(
        self, timeout: float | None, budget: int | None, cancel: Cancel | None
    ) -> bytes | None: ...

class Editor:
    puzzle: Any
    def __init__(self, start: Arrays) -> None: ...
    @property
    def givens(self) -> dict[int, int]: ...
    @property
    def session(self) -> Session | None: ...
    @property
    def clues(self) -> tuple[Clue, ...]: ...
    def reorder(self, clues: Iterable[Clue]) -> None: ...
    def restore(self, clue: Clue) -> bool: ...
    def add(self, clue: Clue) -> None: ...
    def remove(self, clue: Clue) -> bool: ...
    def give(self, cell: int, color: int | None) -> None: ...
    def open_switched(self, base: bytes) -> Session | None: ...
    def open_fixed(self, program: bytes) -> Session: ...

class Session(Owner):
    def __init__(self, program: bytes) -> None: ...
    def other_than(
        self, known: bytes, timeout: float | None, budget: int | None, cancel: Cancel | None
    ) -> bytes | None: ...
    def solve(
        self, unique: bool, timeout: float | None, budget: int | None, cancel: Cancel | None
    ) -> Outcome: ...
    def ask(
        self,
        question: Question,
        argument: object,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
    ) -> Any: ...

class Thinning:
    def __init__(self, base: Arrays, board: bytes) -> None: ...
    @property
    def work(self) -> int: ...
    def needed(
        self,
        groups: list[list[Clue | int]],
        bulk: int,
        timeout: float | None,
        budget: int | None,
        cancel: Cancel | None,
    ) -> list[list[Clue | int]]: ...

def paint_board(
    space: Workspace,
    program: bytes,
    given: bytes | None,
    wished: bytes | None,
    active: bytes | None,
    texture: tuple[Any, ...],
    seed: int,
    effort: int,
    timeout: float | None,
    budget: int | None,
    cancel: Cancel | None,
) -> bytes | int: ...
def open_cells(
    space: Workspace,
    program: bytes,
    board: bytes,
    given: bytes | None,
    most: int,
    bold: bool,
    effort: int,
    timeout: float | None,
    budget: int | None,
    cancel: Cancel | None,
) -> list[int] | None: ...
def moved(clue: Clue, row: float, col: float, color: int | None) -> Clue: ...

class TooWide(Exception): ...

class Census:
    @property
    def found(self) -> int: ...
    def __init__(self, limit: int, many: int, memory: int = 0) -> None: ...
    def take_turn(self, work: int, untried: int) -> tuple[int, int]: ...
    def kept_boards(self, cells: int) -> bytes: ...

class Grounding(Owner):
    def read(
        self,
        program: bytes,
        timeout: float | None = None,
        budget: int | None = None,
        cancel: Cancel | None = None,
    ) -> None: ...
    def pay(self, calls: int) -> None: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def degree(self) -> int: ...
    @property
    def wraps(self) -> bool: ...
    @property
    def flips(self) -> bool: ...
    def cells(self) -> list[int]: ...
    def locate(self, row: int, col: int) -> int: ...
    def position(self, cell: int) -> tuple[int, int]: ...
    def around(self, cell: int) -> list[int]: ...
    def facts(self) -> list[int]: ...
    def constraints(self) -> Iterator[tuple[str, str, int, int, int, list[list[int]]]]: ...

WIDEST_FRONTIER: int
HEAVIEST_REGION: int
EITHER_COLOR: int

class Sweep(Grounding):
    total: int | None
    def begin_plan(self, levels: int, memory: int) -> None: ...
    def variable(self, level: int) -> int: ...
    def choose(self, condition: int, then: int, otherwise: int) -> int: ...
    def level(self, diagram: int) -> int: ...
    def branch(self, diagram: int, value: bool) -> int: ...
    def watch_diagram(self, diagram: int) -> None: ...
    def watch_regions(
        self, width: int, is_single: bool, is_forest: bool, allowed: list[bool]
    ) -> None: ...
    def add_step(
        self,
        level: int,
        old: int,
        added: list[int],
        edges: list[int],
        kept: list[int],
        gone: list[int],
    ) -> None: ...
    def end_plan(self, keeps_traces: bool) -> None: ...
    def advance(
        self, work: int, timeout: float | None, budget: int | None, cancel: Cancel | None
    ) -> None: ...
    def solutions(
        self, ranks: list[int], timeout: float | None, budget: int | None, cancel: Cancel | None
    ) -> bytes: ...
    def shaded_counts(
        self, timeout: float | None, budget: int | None, cancel: Cancel | None
    ) -> list[int]: ...

def board_json(cells: bytes | None, cols: int) -> str: ...
def check_size(rows: int, cols: int) -> None: ...
def check_clue(puzzle: Arrays, clue: Clue) -> None: ...
def item_flags(program: bytes) -> list[int]: ...
