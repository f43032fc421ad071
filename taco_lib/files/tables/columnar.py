"""Parquet, Feather and ORC, by Arrow's readers."""

import io
from typing import Any

import numpy as np

from taco_lib.core.limits import MAX_CELLS, MAX_FILE_BYTES
from taco_lib.files.cells import as_texts, kind_of, kinds_of
from taco_lib.files.messages import check_limit, reading
from taco_lib.files.source import File
from taco_lib.files.tables.table import Table, check_shape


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
        read: list[tuple[list[str], list[str]]] = []  # each column's cells, and their kinds
        size = 0
        for part in (part for part in parts if part.num_rows):
            part.validate(full=True)
            names, read = part.column_names, read or [([], []) for _ in part.columns]
            check_shape(len(read[0][0]) + part.num_rows, len(names), max_rows)
            # A long text that is stored once may stand in every row: measure it before it is copied out.
            size += sum(_unfolded_size(chunk) for column in part.columns for chunk in column.chunks)
            check_limit(size, MAX_FILE_BYTES, "bytes when unpacked")
            for (cells, kinds), column in zip(read, part.columns, strict=True):
                more, their_kinds = _cells(column)
                cells += more
                kinds += their_kinds or [""] * len(more)
    check_shape(len(read[0][0]) if read else 0, len(names), max_rows)
    typed = {at: kinds for at, (_, kinds) in enumerate(read) if any(kinds)}
    return Table(names, [cells for cells, _ in read], kinds=typed)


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


def _cells(column: Any) -> tuple[list[str], list[str]]:
    """As texts, and their kinds. A number that is repeated is written out once."""
    import pyarrow as pa

    stored = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if stored in (pa.string(), pa.large_string()):
        return column.cast(pa.large_string()).fill_null("").to_pylist(), []
    if not (pa.types.is_integer(column.type) or column.type in (pa.float32(), pa.float64())):
        values = column.to_pylist()
        return as_texts(values), kinds_of(values)
    encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
    numbers, codes = encoded.dictionary, encoded.indices.to_numpy()
    if column.type == pa.float32():  # 0.1, and not 0.10000000149011612
        numbers = numbers.cast(pa.string()).cast(pa.float64())
    values = numbers.to_pylist()
    texts, kinds = (np.array(each, object) for each in (as_texts(values), list(map(kind_of, values))))
    return texts[codes].tolist(), kinds[codes].tolist()


def _unfolded_size(array: Any) -> int:
    import pyarrow as pa
    from pyarrow import compute

    if pa.types.is_dictionary(array.type) and not pa.types.is_primitive(array.type.value_type):
        return int(compute.sum(compute.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    if pa.types.is_struct(array.type):
        return sum(map(_unfolded_size, array.flatten()))
    return _unfolded_size(array.values) if pa.types.is_nested(array.type) else int(array.nbytes)
