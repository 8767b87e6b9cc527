"""Running jobs in another process, which may hang or die without harm to this one.

A worker is a fresh interpreter, as under `spawn`. Unlike multiprocessing it does not import the caller's
main script again, so scripts and notebooks need no `__main__` guard.
"""
