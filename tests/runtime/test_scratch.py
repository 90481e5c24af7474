"""Temporary folders, and what becomes of one whose maker is killed."""

import shutil
import subprocess
import sys

import pytest

from backroom.runtime.scratch import scratch_folder

MAKER = """
import sys
from pathlib import Path
from backroom.runtime.scratch import scratch_folder
with scratch_folder(Path(sys.argv[1])) as folder:
    print(folder, flush=True)
    input()
"""


def test_a_folder_outlasts_the_making_of_another_and_goes_with_its_block(tmp_path):
    with scratch_folder(tmp_path) as first:
        (first / "file").touch()
        with scratch_folder(tmp_path):
            assert (first / "file").exists()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.processes
def test_the_folder_of_a_killed_process_goes_when_the_next_is_made(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", MAKER, tmp_path], **pipes) as maker:
        maker.stdout.readline()
        with scratch_folder(tmp_path):
            assert len(list(tmp_path.iterdir())) == 2
        maker.kill()
    with scratch_folder(tmp_path):
        pass
    assert list(tmp_path.iterdir()) == []


@pytest.mark.processes
def test_the_systems_cleaning_of_old_files_spares_a_folder_in_use(tmp_path):
    if shutil.which("systemd-tmpfiles") is None:
        pytest.skip("systemd is not installed")
    temporary, rule = tmp_path / "temporary", tmp_path / "rule.conf"
    (temporary / "old").mkdir(parents=True)
    rule.write_text(f"d {temporary} - - - 0\n")
    with scratch_folder(temporary) as folder:
        subprocess.run(["systemd-tmpfiles", "--clean", rule], check=True)
        assert (folder.is_dir(), (temporary / "old").exists()) == (True, False)
