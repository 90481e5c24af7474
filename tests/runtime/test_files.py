"""Records that are kept to show a fault do not pile up."""

import os
import tempfile

from backroom.runtime.files import keep_record


def test_only_the_latest_kept_records_stay(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (someones_own := tmp_path / "backroom-game.json").touch()
    os.utime(someones_own, (0, 0))
    kept = []
    for number in range(1, 61):
        kept.append(keep_record("{}"))
        os.utime(kept[-1], (number, number))
    assert set(tmp_path.iterdir()) == {someones_own, *kept[-50:]}
