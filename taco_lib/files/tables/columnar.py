"""Parquet, Feather and ORC, by Arrow's readers."""

import io
from typing import Any

from taco_lib.core.limits import MAX_CELLS, MAX_FILE_BYTES
from taco_lib.files.messages import check_limit, reading
from taco_lib.files.source import File
from taco_lib.files.tables.table import Table, check_shape, table_of_values


def read_columnar(file: File, max_rows: int) -> Table:
    import pyarrow as pa

    with reading(file.columnar or ""):
        if file.is_parquet:
            parts = _row_groups(file.data, max_rows)
        elif file.columnar == "Feather":
            reader = pa.ipc.open_file(pa.BufferReader(file.data))
            parts = (pa.table(reader.get_batch(batch)) for batch in range(reader.num_record_batches))
        else:
            from pyarrow.orc import ORCFile

            stripes = ORCFile(pa.BufferReader(file.data))
            check_shape(stripes.nrows, len(stripes.schema), max_rows)
            parts = (pa.table(stripes.read_stripe(stripe)) for stripe in range(stripes.nstripes))
        names: list[str] = []
        values: list[list[Any]] = []
        size = 0
        for part in (part for part in parts if part.num_rows):
            part.validate(full=True)
            names, values = part.column_names, values or [[] for _ in part.columns]
            check_shape(len(values[0]) + part.num_rows, len(names), max_rows)
            # A long text that is stored once may stand in every row: measure it before it is copied out.
            size += sum(_unfolded_size(chunk) for column in part.columns for chunk in column.chunks)
            check_limit(size, MAX_FILE_BYTES, "bytes when unpacked")
            for cells, column in zip(values, part.columns, strict=True):
                cells += _values(column)
        check_shape(len(values[0]) if values else 0, len(names), max_rows)
        return table_of_values(names, values)


def _row_groups(data: bytes, max_rows: int) -> Any:
    """One by one, because Arrow cannot join the groups of a column of lists whose texts are stored once."""
    import pyarrow as pa
    from pyarrow import parquet

    about = parquet.read_metadata(io.BytesIO(data))
    check_shape(about.num_rows, about.num_columns, max_rows)
    groups = [about.row_group(group) for group in range(about.num_row_groups)]
    chunks = [group.column(column) for group in groups for column in range(group.num_columns)]
    check_limit(sum(chunk.num_values for chunk in chunks), MAX_CELLS, "cells")
    check_limit(sum(chunk.total_uncompressed_size for chunk in chunks), MAX_FILE_BYTES, "bytes when unpacked")
    paths = [about.schema.column(column).path for column in range(about.num_columns)]
    file = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=paths)
    return (file.read_row_group(group, use_threads=False) for group in range(len(groups)))


def _values(column: Any) -> list[Any]:
    import pyarrow as pa

    if pa.types.is_dictionary(column.type) and pa.types.is_string(column.type.value_type):
        column = column.cast(pa.string())
    if pa.types.is_float32(column.type):  # 0.1, and not 0.10000000149011612
        column = column.cast(pa.string()).cast(pa.float64())
    return list(column.to_pylist())


def _unfolded_size(array: Any) -> int:
    import pyarrow as pa
    from pyarrow import compute

    if pa.types.is_dictionary(array.type) and not pa.types.is_primitive(array.type.value_type):
        return int(compute.sum(compute.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if pa.types.is_struct(array.type):
        return sum(map(_unfolded_size, array.flatten()))
    return _unfolded_size(array.values) if pa.types.is_nested(array.type) else int(array.nbytes)
