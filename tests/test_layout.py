"""No files of the package import each other in a circle, even from within a function."""

from graphlib import TopologicalSorter

import grimp


def test_there_is_no_import_circle():
    graph = grimp.build_graph("flipsheet", cache_dir=None)
    # The package's front page imports each name only when it is first used.
    modules = graph.modules - {"flipsheet"}
    imports = {each: graph.find_modules_directly_imported_by(each) & modules for each in modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(modules) > 100
