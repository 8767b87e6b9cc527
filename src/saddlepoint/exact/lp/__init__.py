"""The exact linear program: HiGHS proposes a basis, and rational arithmetic checks and repairs it."""
