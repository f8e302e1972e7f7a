"""Results as named columns: for a data frame, or for Arrow and so for Parquet."""

from __future__ import annotations

from abc import ABC, abstractmethod
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._codec import encode

if TYPE_CHECKING:
    import pyarrow


class Columnar(ABC):
    """A result that `pyarrow.table` and `polars.DataFrame` take as it is. That needs PyArrow."""

    @abstractmethod
    def columns(self) -> dict[str, Any]:
        """Its columns by name."""

    def to_arrow(self) -> pyarrow.Table:
        """Its columns as a table of Arrow's."""
        import pyarrow

        # A column with no value in it must still have the type of the others of its name.
        text, columns = pyarrow.string(), self.columns()
        kinds = dict.fromkeys(("puzzle", "solution", "minimal", "canonical", "link"), text)
        kinds |= dict.fromkeys(("neighbours", "spare"), pyarrow.list_(text))
        kinds["level"] = pyarrow.float64()
        for name in kinds.keys() & columns.keys():
            if isinstance(columns[name], list):
                columns[name] = pyarrow.array(columns[name], kinds[name])
        return pyarrow.table(columns)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.to_arrow().__arrow_c_stream__(requested_schema)


def lines(grids: Any, ok: NDArray[np.bool_], box: str | None) -> list[str | None]:
    """Grids in any form as lines, with None for the rows that are not `ok`."""
    good = grids[ok] if isinstance(grids, np.ndarray) else tuple(compress(grids, ok))
    spelt = iter(_core.lines_many(good, encode(box=box)))
    return [next(spelt) if is_ok else None for is_ok in ok.tolist()]


def plain(value: Any) -> Any:
    """A result with dictionaries for its named tuples."""
    if hasattr(value, "_fields"):
        return dict(zip(value._fields, map(plain, value), strict=True))
    return [plain(item) for item in value] if isinstance(value, list) else value
