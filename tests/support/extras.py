from truegate.extras import how_to_install


def install_line(extra):
    """For the copy under test. tests/install holds what it is for each way to install."""
    return how_to_install(extra).splitlines()[1]
