"""The forms in which Python holds boards and drawings, as the plain data that the library takes.

Text goes to the library's readers. Data is never guessed at: what could mean two things is refused.
"""
