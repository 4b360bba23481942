from xml.etree import ElementTree

import pytest

from reference.cli import main
from reference.examples import examples


@pytest.mark.parametrize("name", dict(examples()))
def test_an_example_runs_and_saves_its_figures(name, tmp_path, capsys):
    assert main(["example", name, "--figures", str(tmp_path)]) == 0
    words = capsys.readouterr().out.split()
    assert "nan" not in words
    assert (tmp_path / f"{name}-1.svg").exists()
    for path in tmp_path.iterdir():
        assert ElementTree.parse(path).getroot().tag.endswith("svg")


def test_without_a_name_the_examples_are_listed(capsys):
    assert main(["example"]) == 0
    assert "normal-equations" in capsys.readouterr().out


def test_a_misspelt_name_gets_a_suggestion(capsys):
    assert main(["example", "normal-equation"]) == 1
    assert "try normal-equations" in capsys.readouterr().err


def test_a_folder_that_cannot_be_made_is_a_plain_error(tmp_path, capsys):
    (tmp_path / "file").touch()
    folder = str(tmp_path / "file")
    assert main(["example", "normal-equations", "--figures", folder]) == 1
    assert capsys.readouterr().err.startswith("error: ")
