import nbformat
import pytest

from hqwidgets.server.notebooks import opening_imports


@pytest.mark.parametrize(
    ("cell", "ahead"),
    [
        ("import a.b as c, d\nfrom e import f\nsetting = 1\nimport g", ["a.b", "d", "e"]),
        ("import a\nimport own\nimport b", ["a"]),
        ("%matplotlib inline\nimport a", []),
    ],
)
def test_only_the_libraries_that_a_notebook_opens_with_are_imported_ahead(tmp_path, cell, ahead):
    (tmp_path / "own.py").touch()
    cells = [nbformat.v4.new_markdown_cell("import words"), nbformat.v4.new_code_cell(cell)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path := tmp_path / "table.ipynb")
    assert list(opening_imports(path)) == ahead
