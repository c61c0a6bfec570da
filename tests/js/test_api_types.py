from tools.api_types import FILE, declarations


def test_the_packages_types_are_those_of_the_spec():
    assert declarations() == FILE.read_text(), "run make spec"
