"""Ranges, resuming and the cache, against a mirror on loopback. No other host is ever asked."""

import hashlib
import io
import mmap
import pickle
import random
import zipfile
from pathlib import Path

import numpy as np
import pytest
from mirror import contents, serving, zipped

from lexgraph import places
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.loaders import histwords, zip_pieces
from lexgraph.loaders.downloads import address, downloaded_members, folder_of
from lexgraph.loaders.sources import sources
from lexgraph.loaders.transfer import CHUNK, retrieve
from lexgraph.model.decades import parse_decades

FULL = sources()["eng-all-full"]
ZIP = Path(FULL.file_name)
ARRAY = 400_000
INDEX = 70_000
"""What it may cost to read a zip's index: remotezip asks for the last 64 KiB."""


@pytest.fixture(autouse=True)
def mirror(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path / "cache") as server:
        yield server


def archive(seed=0):
    """Files that are named as in a full archive, and hold noise."""
    sizes = {"sgns/{}-w.npy": ARRAY, "sgns/{}-vocab.pkl": 900, "pos/{}-pos.pkl": 900, "svd/{}-w.npy": ARRAY}
    named = {name.format(decade): size for name, size in sizes.items() for decade in (1890, 1900, 1990)}
    noise = random.Random(seed)
    return {f"eng-all/{name}": noise.randbytes(size) for name, size in (named | {"freqs.pkl": 900}).items()}


def part(files, *decades):
    endings = [f"{kind}/{decade}-" for kind in ("sgns", "pos") for decade in decades]
    return {name: data for name, data in files.items() if any(ending in name for ending in (*endings, "freqs"))}


def size(files):
    return sum(map(len, files.values()))


def choice(decades):
    return lambda files: histwords.needed_files(ZIP, files, parse_decades(decades))


def fetched(decades):
    with downloaded_members(FULL, choice(decades)) as files:
        found = {}
        for file in choice(decades)(files):
            with file.open() as content:
                found[str(file.path)] = content.read()
        return found


@pytest.fixture
def files(mirror):
    mirror.files[FULL.url] = zipped(archive(), zipfile.ZIP_DEFLATED)
    return archive()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("comment", [b"", b"A comment moves the index."])
def test_decades_cost_their_own_bytes_once(mirror, method, comment):
    files = archive()
    mirror.files[FULL.url] = zipped(files, method, comment)
    index = INDEX * (2 if comment else 1)
    assert fetched("1890,1990") == part(files, 1890, 1990)
    assert mirror.served < size(part(files, 1890, 1990)) + index
    mirror.served = 0
    assert fetched(None) == part(files, 1890, 1900, 1990)
    assert mirror.served < size(part(files, 1900)) + index
    mirror.asked.clear()
    assert fetched("1900") == part(files, 1900)
    assert not mirror.asked


def test_the_next_run_resumes_within_a_member(mirror, files):
    mirror.down_after = INDEX + 3 * ARRAY // 4
    with pytest.raises(LexgraphError, match=r"cut off.*again to resume"):
        fetched("1890")
    mirror.down_after, mirror.served = None, 0
    assert fetched("1890") == part(files, 1890)
    assert mirror.served < INDEX + ARRAY // 4 + CHUNK


def test_a_line_that_keeps_cutting_is_waited_out(mirror, files):
    mirror.cut = 2 * CHUNK
    assert fetched("1890,1990") == part(files, 1890, 1990)
    assert mirror.served < size(part(files, 1890, 1990)) + INDEX


@pytest.mark.parametrize("was_cut", [False, True])
def test_a_zip_that_changes_between_runs_is_never_mixed(mirror, files, was_cut, capsys):
    assert fetched("1890") == part(files, 1890)
    if was_cut:
        mirror.down_after = mirror.served + INDEX + ARRAY // 2
        with pytest.raises(LexgraphError, match="cut off"):
            fetched("1990")
    # Its length and ETag are as before.
    mirror.files[FULL.url], mirror.down_after = zipped(archive(1), zipfile.ZIP_DEFLATED), None
    assert fetched("1890,1990") == part(archive(1), 1890, 1990)
    assert "discarded" in capsys.readouterr().err


@pytest.mark.parametrize("request_number", range(2, 10))
def test_a_zip_that_changes_during_a_run_is_never_mixed(mirror, files, request_number):
    def change():
        if len(mirror.asked) == request_number:
            mirror.files[FULL.url] = zipped(archive(1), zipfile.ZIP_DEFLATED)

    mirror.on_request = change
    assert fetched("1890,1990") == part(archive(1), 1890, 1990)


def test_a_member_that_is_damaged_on_the_server_is_refused_and_not_kept(mirror):
    files = archive()
    sound = zipped(files)
    mirror.files[FULL.url] = sound[:5000] + b"wrong" + sound[5005:]
    with pytest.raises(LexgraphError, match=r"1890-w\.npy.*Bad CRC"):
        fetched("1890,1990")
    mirror.files[FULL.url], mirror.served = sound, 0
    assert fetched("1890,1990") == part(files, 1890, 1990)
    assert mirror.served < ARRAY + INDEX


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: bytes(len(data)), lambda _: b""])
def test_any_spoilt_piece_is_fetched_again(files, spoil):
    fetched("1890")
    for piece in sorted((folder_of(FULL) / "pieces").iterdir()):
        piece.write_bytes(spoil(piece.read_bytes()))
        assert fetched("1890") == part(files, 1890)


@pytest.mark.parametrize("lacking", ["ranges", "suffix_ranges"])
def test_a_server_without_ranges_sends_the_whole_zip_once(mirror, files, lacking):
    setattr(mirror, lacking, False)
    with pytest.raises(NotFoundError, match="no decade 1700"):
        fetched("1700")
    mirror.asked.clear()
    assert fetched("1890,1990") == part(files, 1890, 1990)
    assert not mirror.asked


def test_a_zip_that_an_earlier_release_kept_is_used_or_cleared(mirror, files):
    folder = places.cache() / "datasets" / f"eng-all-full-{hashlib.sha256(address(FULL).encode()).hexdigest()[:8]}"
    folder.mkdir(parents=True)
    (folder / "eng-all.zip").write_bytes(mirror.files[FULL.url])
    (folder / "tmp1234").write_bytes(b"PK")
    assert fetched("1890") == part(files, 1890)
    assert not mirror.asked
    (folder / "eng-all.zip").write_bytes(mirror.files[FULL.url][:-30])
    assert fetched("1890") == part(files, 1890)
    assert [file.name for file in folder.iterdir()] == ["pieces"]


@pytest.mark.parametrize(
    ("added", "method", "limit", "message"),
    [
        ({"../sgns/1800-w.npy": b""}, zipfile.ZIP_STORED, None, "leaves the zip's folder"),
        ({}, zipfile.ZIP_BZIP2, None, "other than deflate"),
        ({"eng-all/sgns/1800-w.npy": b""}, zipfile.ZIP_STORED, None, "no 1800-vocab.pkl"),
        ({}, zipfile.ZIP_STORED, (histwords, "LARGEST_TAGS"), "limit for such a pickle"),
        ({}, zipfile.ZIP_STORED, (zip_pieces, "LARGEST_INDEX"), "index is larger"),
        pytest.param(
            dict.fromkeys(map(str, range(100_001)), b""),
            zipfile.ZIP_STORED,
            None,
            "more than 100,000 files",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_the_guards_act_before_any_member_is_downloaded(mirror, monkeypatch, added, method, limit, message):
    mirror.files[FULL.url] = zipped(added | archive(), method)
    if limit:
        monkeypatch.setattr(*limit, 100)
    with pytest.raises(LexgraphError, match=message):
        fetched(None)
    assert len(contents(folder_of(FULL))) <= 1


def test_a_zip_that_would_expand_too_far_is_refused(mirror):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as bomb:
        bomb.writestr("sgns/1890-w.npy", b"")
        bomb.infolist()[0].file_size = 1 << 40
    mirror.files[FULL.url] = content.getvalue()
    with pytest.raises(LexgraphError, match="expands to more than"):
        fetched(None)


@pytest.mark.parametrize(
    ("changes", "resumes"), [({}, True), ({"version": '"2"'}, False), ({"ranges": False}, False)], ids=str
)
def test_a_single_file_resumes_only_if_it_is_the_same_version(mirror, tmp_path, changes, resumes):
    old, new = (random.Random(seed).randbytes(ARRAY) for seed in (0, 1))
    mirror.files[FULL.url], mirror.down_after = old, 3 * ARRAY // 4
    with pytest.raises(LexgraphError, match="again to resume"):
        retrieve(address(FULL), tmp_path / "kept" / "file")
    mirror.files[FULL.url], mirror.down_after, mirror.served = old if resumes else new, None, 0
    vars(mirror).update(changes)
    retrieve(address(FULL), tmp_path / "kept" / "file")
    assert contents(tmp_path / "kept") == {"file": mirror.files[FULL.url]}
    assert (mirror.served < ARRAY // 2) == resumes


def test_a_file_whose_check_was_interrupted_is_not_downloaded_again(mirror, files, tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        retrieve(address(FULL), tmp_path / "file", fault_in=interrupt)
    mirror.served = 0
    retrieve(address(FULL), tmp_path / "file")
    assert ((tmp_path / "file").read_bytes(), mirror.served) == (mirror.files[FULL.url], 1)


def test_a_file_of_unknown_version_is_not_resumed(mirror, files, tmp_path):
    mirror.version, mirror.cut = None, ARRAY
    with pytest.raises(LexgraphError, match=r"cut off.*Try again"):
        retrieve(address(FULL), tmp_path / "kept" / "file")
    assert not contents(tmp_path / "kept")


class Sparse(io.FileIO):
    """A file that leaves a hole for each block of `ZEROS`."""

    ZEROS = bytes(10_000_000)

    def write(self, data):
        if data is not self.ZEROS:
            return super().write(data)
        self.seek(len(data), io.SEEK_CUR)
        return len(data)


def write_full_archive(path, present):
    """8.8 GB in HistWords' layout. Only the decades of `present`, which counts their words, are more than holes."""
    words = [f"word{number}" for number in range(100_000)]
    with Sparse(path, "w") as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as full:

        def hole(name, megabytes):
            with full.open(zipfile.ZipInfo(f"eng-all/{name}"), "w") as member:
                for _ in range(megabytes // 10):
                    member.write(Sparse.ZEROS)

        for decade in range(1800, 2000, 10):
            hole(f"svd/{decade}-w.npy", 240)
            full.writestr(f"eng-all/sgns/{decade}-vocab.pkl", pickle.dumps(words, 2))
            full.writestr(f"eng-all/pos/{decade}-pos.pkl", pickle.dumps(dict.fromkeys(words, "NOUN"), 0))
            if decade not in present:
                hole(f"sgns/{decade}-w.npy", 210)
                continue
            vectors = np.zeros((len(words), 300))
            vectors[: present[decade]] = np.random.default_rng(decade).normal(size=(present[decade], 300))
            with full.open(f"eng-all/sgns/{decade}-w.npy", "w") as member:
                np.save(member, vectors)
        full.writestr("eng-all/freqs.pkl", pickle.dumps({word: dict.fromkeys(present, 1e-5) for word in words}, 2))
        return {entry.filename: entry for entry in full.infolist()}


@pytest.mark.ordeal
def test_two_decades_of_a_full_archive_cost_their_own_bytes_despite_a_cut(mirror, tmp_path):
    present = {1890: 30_000, 1990: 71_097}
    entries = write_full_archive(tmp_path / "full.zip", present)
    own = sum(entry.compress_size for entry in part(entries, *present).values())
    assert entries["eng-all/sgns/1990-w.npy"].header_offset > 1 << 32
    with (tmp_path / "full.zip").open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as served:
        mirror.files[FULL.url], mirror.down_after = served, own // 2
        with pytest.raises(LexgraphError, match="cut off"):
            fetched("1890,1990")
        mirror.down_after = None
        with downloaded_members(FULL, choice("1890,1990")) as files:
            spaces = histwords.read_spaces(ZIP, files, parse_decades("1890,1990"))
        kept = sum(piece.stat().st_size for piece in (folder_of(FULL) / "pieces").iterdir())
        print(f"zip {len(served):,}; members {own:,}; served {mirror.served:,} in {len(mirror.asked)}; kept {kept:,}")
        assert len(served) > 8.8e9
    assert [(len(space.words), len(space.tags), len(space.frequencies)) for space in spaces] == [
        (count, count, count) for count in present.values()
    ]
    assert own < kept < mirror.served < 1.002 * own
