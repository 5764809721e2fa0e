class InputError(Exception):
    """A mistake in what a person gave us. The message is one line, fit to show them."""
