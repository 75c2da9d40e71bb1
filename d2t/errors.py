"""The one exception for a user's mistake."""


class UserError(Exception):
    """Bad input or a bad set-up. The message names the cause and is shown as it is."""
