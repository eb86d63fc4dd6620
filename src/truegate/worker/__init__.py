"""What runs beside a user's agent, under the user's interpreter.

That may be Python 3.10 with nothing of ours installed, so this needs the standard library alone.
"""
