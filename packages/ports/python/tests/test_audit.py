import gzip

import pytest
from seedpath import DefaultSeedGenerator, build_manifest
from seedpath.audit import RecordedSeed, SeedRow, read_rows


def test_reads_a_file_up_to_its_damaged_line(tmp_path, refused):
    run = DefaultSeedGenerator(42).for_task("\u65e5").for_repetition(0)
    seed = run.derive_seed("agent")
    file = tmp_path / "seeds.jsonl"
    file.write_bytes(f"\n{build_manifest([run])}oops\n".encode())
    for source in (file, str(file)):
        rows = read_rows(source)
        assert next(rows) == SeedRow(2, "classic", "42", "\u65e5", 0, [RecordedSeed("agent", seed, False)])
        with refused("invalid-input", r"seeds\.jsonl: line 3"):
            next(rows)


def test_reads_gzip_and_refuses_it_when_it_is_cut_off(tmp_path, refused):
    run = DefaultSeedGenerator(42).for_task("t").for_repetition(0)
    run.derive_seed("agent")
    file, packed = tmp_path / "seeds.jsonl.gz", gzip.compress(build_manifest([run]).encode())
    file.write_bytes(packed)
    assert list(read_rows(file)) == [SeedRow(1, "classic", "42", "t", 0, [RecordedSeed("agent", 1353160734, False)])]
    file.write_bytes(packed[:-4])
    with refused("invalid-input", r"seeds\.jsonl\.gz: its gzip data is cut off"):
        list(read_rows(file))


def test_a_missing_file_is_no_empty_manifest(tmp_path):
    with pytest.raises(FileNotFoundError):
        list(read_rows(tmp_path / "seeds.jsonl"))
